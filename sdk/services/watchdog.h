// Keeps a running watchdog from cutting short what the SDK does while no task can feed it: a
// report, a trace dump, a shutdown, or a stop in the debugger.
#pragma once

#include <hinoki/board.h>
#include <t_config.h>

#include "services/devices.h"

namespace hinoki::board {

#ifndef HINOKI_HAS_WATCHDOG_CONTROL
inline void postpone_watchdog() { hinoki_watchdog_feed(); }
#endif

inline bool sdk_feeds_watchdog;

// From now on, each byte of polled output feeds the watchdog. Nothing else does, so it still ends a
// report that hangs.
inline void take_over_watchdog() {
  sdk_feeds_watchdog = true;
  postpone_watchdog();
}

// The same for a scope, in which interrupts must be masked.
class WatchdogScope {
 public:
  WatchdogScope() : saved_(sdk_feeds_watchdog) { take_over_watchdog(); }
  ~WatchdogScope() { sdk_feeds_watchdog = saved_; }
  WatchdogScope(const WatchdogScope&) = delete;
  WatchdogScope& operator=(const WatchdogScope&) = delete;

 private:
  bool saved_;
};

// uart_send, for callers that poll. Under the GDB stub the console has no buffer, and the time that
// a program then waits for it is not the program's fault.
[[gnu::always_inline]] inline bool send_polled(int port, char byte) {
  if (!uart_send(port, byte)) return false;
  if (HINOKI_GDB_STUB || sdk_feeds_watchdog) postpone_watchdog();
  return true;
}

}  // namespace hinoki::board
