#include "kernel/scheduler.h"

using namespace hinoki::kernel;

// Host tools read these two by name.
[[gnu::used]] Task hinoki_tasks[task_count + 1];
[[gnu::used]] constinit Kernel hinoki_kernel = {
    .running = &hinoki_tasks[task_count],
    .ready = TaskQueue(&hinoki_tasks[task_count]),
    .context = stopped_context,
    .cpu = {},
    .dispatch_holds = 0,
    .ticks = HINOKI_INITIAL_TICKS,
};

[[gnu::noinline]] void hinoki::kernel::make_ready_behind(Task& task) noexcept {
  if (task.suspended) return;
  trace(HINOKI_TRACE_READY, task);
  hinoki_kernel.ready.insert(task);
}

[[gnu::used]] void hinoki_preempt() {
  Task& self = running_task();
  Task& next = *hinoki_kernel.ready.first();
  if (may_wait() && &next != &self) [[likely]] {
    switch_tasks(self, next);
  }
  run_exception_routine_if_due(self);
}
