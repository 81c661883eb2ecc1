#include <hinoki/board.h>

#include "common/no_leds.inc"
#include "pins.h"
#include "services/devices.h"

// After pins.h, which defines Pin.
#include "common/gpio.inc"

// The registers cannot be read. These are the outputs that start.S has made for the DRAM.
uint8_t hinoki_port_directions[] = {0, 0xff, 0xff, 0, 0, 0x01, 0, 0, 0x0c, 0, 0, 0x10};
