// When a task's exception routine runs.
#pragma once

#include "kernel/state.h"

namespace hinoki::kernel {

constexpr bool has_exception_routines = HINOKI_EXCEPTION_ROUTINE_COUNT != 0;

/// Runs the routine of the running task, which has exceptions enabled, if a pattern is pending
/// and the runtime can bear it now.
void offer_exception_routine(Task& self);
void clear_exceptions(Task& task);

HINOKI_INLINE void run_exception_routine_if_due(Task& self) {
  if (has_exception_routines && self.exceptions_enabled) offer_exception_routine(self);
}

}  // namespace hinoki::kernel
