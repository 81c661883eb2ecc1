#pragma once

#include "context.h"
#include "kernel/objects.h"

namespace hinoki::runtime {

// Whether the task waits in the runtime, for the standard library, rather than in a service call.
// Such a wait starts again if it is ended. Call masked.
inline bool is_in_library_wait(const kernel::Task& task) {
  if (!task.is_waiting()) return false;
  return task.cause() == kernel::awaiting_condition ||
         (task.cause() == kernel::awaiting_mutex &&
          kernel::mutexes.id_of(task.queue) == 0);
}

}  // namespace hinoki::runtime
