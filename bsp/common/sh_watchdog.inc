// For board folders that include it, having defined watchdog_counter and watchdog_control. New ones
// use sh_watchdog.h.
#include <hinoki_settings.h>

#include "sh_watchdog.h"

using IncludedWatchdog =
    hinoki::board::ShWatchdog<hinoki::board::watchdog_counter.address(),
                              hinoki::board::watchdog_control.address(), HINOKI_CLOCK_HZ>;

uint32_t hinoki_watchdog_start(uint32_t milliseconds) {
  return IncludedWatchdog::start(milliseconds);
}
void hinoki_watchdog_feed() { IncludedWatchdog::feed(); }
void hinoki_board_reset() { IncludedWatchdog::reset_board(); }
