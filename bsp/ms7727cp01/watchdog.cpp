#include <hinoki_settings.h>

#include "common/sh_watchdog.h"

using Watchdog = hinoki::board::ShWatchdog<0xffffff84, 0xffffff86, HINOKI_CLOCK_HZ>;

uint32_t hinoki_watchdog_start(uint32_t milliseconds) { return Watchdog::start(milliseconds); }
void hinoki_watchdog_feed() { Watchdog::feed(); }
void hinoki_board_reset() { Watchdog::reset_board(); }

void hinoki::board::postpone_watchdog() { Watchdog::postpone(); }
void hinoki::board::hinoki_board_halting() { Watchdog::stop(); }
