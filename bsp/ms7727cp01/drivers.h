// What the MS7727CP01's drivers call in each other.
#pragma once

#include <hinoki_settings.h>

#include "common/sh_timers.h"

namespace hinoki::board {

// The counter goes down to 0 inclusive, which makes a period one count longer.
using TimerUnit =
    ShTimerUnit<0xfffffe92, 0xfffffe94, HINOKI_CLOCK_HZ, /*divider=*/16, /*extra_counts=*/1>;

// Disables every source.
void reset_interrupt_controller();
// Makes a PINT pin a request for as long as it has this level. Call these masked.
void enable_port_interrupt(int pin, bool while_high = true);
void disable_port_interrupt(int pin);
void start_console();

}  // namespace hinoki::board
