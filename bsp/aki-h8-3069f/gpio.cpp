#include <hinoki/board.h>

#include "common/no_leds.inc"
#include "pins.h"
#include "services/devices.h"

// The registers cannot be read. These are the outputs that start.S has made for the DRAM.
uint8_t hinoki_port_directions[] = {0, 0xff, 0xff, 0, 0, 0x01, 0, 0, 0x0c, 0, 0, 0x10};

int hinoki_gpio_configure(unsigned pin, HinokiPinMode mode) {
  using namespace hinoki::board;
  const MaskedScope masked;
  return Gpio<Pin>::configure(pin, mode);
}

void hinoki_gpio_write(unsigned pin, int high) {
  using namespace hinoki::board;
  const MaskedScope masked;
  Gpio<Pin>::write(pin, high != 0);
}

int hinoki_gpio_read(unsigned pin) {
  using namespace hinoki::board;
  return Gpio<Pin>::read(pin);
}
