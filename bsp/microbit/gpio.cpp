// Pins, buttons and LEDs.
#include <hinoki/board.h>

#include "pins.h"
#include "services/devices.h"

// After pins.h, which defines Pin.
#include "common/gpio.inc"

namespace hinoki::board {
namespace {

void drive(unsigned pin, bool high) {
  hinoki_gpio_write(pin, high);
  hinoki_gpio_configure(pin, HINOKI_PIN_OUTPUT);
}

}  // namespace
}  // namespace hinoki::board

// LEDs of one matrix row need no scanning. These are the left, middle and right of the top line.
void hinoki_led_set(unsigned index, int on) {
  using namespace hinoki::board;
  if (index >= HINOKI_LED_COUNT) return;
  drive(pins::first_led_row, true);
  drive(pins::first_led_column + index, on == 0);
}

int hinoki_button_pressed(unsigned index) {
  using namespace hinoki::board;
  if (index >= HINOKI_BUTTON_COUNT) return 0;
  const unsigned pin = index == 0 ? pins::button_a : pins::button_b;
  hinoki_gpio_configure(pin, HINOKI_PIN_INPUT_PULL_UP);
  return hinoki_gpio_read(pin) == 0;
}
