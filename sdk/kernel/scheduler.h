// Making tasks ready, and switching between them.
#pragma once

#include "kernel/stack_check.h"
#include "kernel/state.h"
#include "kernel/task_exception.h"
#include "kernel/trace.h"

namespace hinoki::kernel {

/// make_ready, for a task that does not become the first.
void make_ready_behind(Task& task) noexcept;

/// Puts a task that waits for nothing last of its priority, unless it is suspended. Returns whether
/// it is now the first of all.
HINOKI_INLINE bool make_ready(Task& task) {
  if (task.rank() >= hinoki_kernel.ready.first()->priority) [[unlikely]] {
    make_ready_behind(task);
    return false;
  }
  trace(HINOKI_TRACE_READY, task);
  hinoki_kernel.ready.push_level(task);
  return true;
}

/// Returns when `self` runs again.
HINOKI_INLINE void switch_tasks(Task& self, Task& next) {
  check_stacks(self);
  trace(HINOKI_TRACE_SWITCH, next);
  hinoki_kernel.running = &next;
  port::hinoki_switch(&self.context, &next.context);
}

/// Gives the CPU to `next` while the running task, `self`, stays ready or is suspended.
HINOKI_INLINE void yield(Task& self, Task& next) {
  switch_tasks(self, next);
  run_exception_routine_if_due(self);
}

/// Lets the first ready task run: now for a task, unless dispatch is off; else after the
/// outermost handler.
template <Caller Who = Caller::task>
HINOKI_INLINE void reschedule() {
  Task& next = *hinoki_kernel.ready.first();
  if (&next == hinoki_kernel.running) return;
  if (Who == Caller::handler) {
    hinoki_kernel.cpu.request_preemption();
  } else if (may_wait()) [[likely]] {
    yield(running_task(), next);
  }
}

/// Abandons the caller's context. Call on the system stack.
[[noreturn, gnu::noinline]] inline void resume_first_task() {
  hinoki_kernel.context = 0;
  hinoki_kernel.running = hinoki_kernel.ready.first();
  trace(HINOKI_TRACE_SWITCH, running_task());
  port::hinoki_resume(&running_task().context);
}

/// Keeps other tasks and the exception routine from running, apart from dis_dsp. It nests, and
/// works masked or not in any context.
[[gnu::always_inline]] inline void hold_dispatch() {
  hinoki_kernel.context |= dispatch_held;
  compiler_barrier();
  ++hinoki_kernel.dispatch_holds;
}

/// Returns whether that was the last hold, after which the caller must catch up as
/// hinoki_preempt does.
[[gnu::always_inline]] inline bool drop_dispatch_hold() {
  if (--hinoki_kernel.dispatch_holds != 0) return false;
  compiler_barrier();
  hinoki_kernel.context &= ~dispatch_held;
  compiler_barrier();
  return true;
}

}  // namespace hinoki::kernel

/// Switches tasks and runs the exception routine, if either is due. The port calls it, masked and
/// on the task's stack, when the outermost handler returns after a request for preemption.
extern "C" void hinoki_preempt();
