#include <hinoki/board.h>

#include "pins.h"
#include "services/devices.h"

// After pins.h, which defines Pin.
#include "common/gpio.inc"
