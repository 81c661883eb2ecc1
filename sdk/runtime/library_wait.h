#pragma once

#include "context.h"

namespace hinoki::runtime {

#if defined(HINOKI_DRIVERS) || defined(HINOKI_NETWORK)
// The mutex or condition on which each task has last waited in a driver or a socket call.
inline const void* driver_waits[context_count];

inline void note_driver_wait(const void* object) { driver_waits[running_task()] = object; }
#endif

// Whether the task waits in the runtime, for the standard library, rather than in a service call.
// Such a wait starts again if it is ended. Call masked.
inline bool is_in_library_wait(const kernel::Task& task) {
  if (!task.is_waiting()) return false;
#if defined(HINOKI_DRIVERS) || defined(HINOKI_NETWORK)
  if (task.queue == driver_waits[kernel::index_of(task)]) return false;
#endif
  return task.cause() == kernel::awaiting_condition ||
         (task.cause() == kernel::awaiting_mutex && !kernel::is_configured_mutex(task.queue));
}

}  // namespace hinoki::runtime
