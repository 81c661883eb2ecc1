// A watchdog for each task, with any timeout. These calls are for tasks. See docs/drivers.md.
//
// A task that is late is named in a report. The first start also starts the board's own watchdog
// and has the tick feed it, so that the board resets if interrupts stop.
#pragma once

#include <hinoki/drivers/board.h>

#ifdef __cplusplus
extern "C" {
#endif

/// From now on the calling task must feed within each `milliseconds`, even if it is suspended or
/// has ended. Calling it again changes the timeout. E_PAR for 0, or above 24 days.
ER hinoki_task_watchdog_start(RELTIM milliseconds) HINOKI_NOEXCEPT;
/// Starts the calling task's timeout afresh. E_OBJ unless it is watched.
ER hinoki_task_watchdog_feed(void) HINOKI_NOEXCEPT;
/// Stops watching a task, or TSK_SELF. Call it before the task ends. E_OBJ unless it is watched.
ER hinoki_task_watchdog_stop(ID task) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#if HINOKI_HANDLES_
extern "C++" {
namespace hinoki {

/// Watches the task that makes it, until the end of its scope.
class TaskWatchdog {
 public:
  /// Fails as Status::check() does.
  explicit TaskWatchdog(Timeout limit) {
    Status(hinoki_task_watchdog_start(static_cast<RELTIM>(limit.tmo()))).check();
  }
  ~TaskWatchdog() { hinoki_task_watchdog_stop(TSK_SELF); }
  TaskWatchdog(const TaskWatchdog&) = delete;
  TaskWatchdog& operator=(const TaskWatchdog&) = delete;

  /// Starts the timeout afresh.
  void feed() const { Status(hinoki_task_watchdog_feed()).check(); }
};

}  // namespace hinoki
}
#endif
