#pragma once

#include "kernel/task.h"
#include "kernel/trace_events.h"

namespace hinoki::kernel {

HINOKI_INLINE void trace(HinokiTraceEvent event, const Task& task) {
  if (HINOKI_TRACE) hinoki_trace_record(event, 0, id_of(&task));
}

}  // namespace hinoki::kernel
