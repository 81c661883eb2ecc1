#include "kernel/runtime_support.h"

namespace hinoki::kernel {

void retry_exception_routine() noexcept {
  if (!task_may_call()) return;
  const CriticalSection section;
  hinoki_preempt();
}

ER Condition::wait(TMO timeout, Mutex* mutex) noexcept {
  Task& self = running_task();
  begin_wait(self, &waiters_, waiting_status(awaiting_condition, TA_TPRI));
  if (mutex != nullptr) release_mutex(*mutex);
  return finish_wait(self, timeout);
}

void Condition::wake_one() noexcept {
  if (!has_waiters()) return;
  if (in_task()) {
    wake_first<Caller::task>(waiters_);
  } else {
    wake_first<Caller::handler>(waiters_);
  }
}

void Condition::wake_all() noexcept {
  if (!has_waiters()) return;
  // No task can join the queue while dispatch is held.
  hold_dispatch();
  while (has_waiters()) {
    wake_one();
    if ((hinoki_kernel.context & cpu_locked) == 0) admit_interrupts();
  }
  if (drop_dispatch_hold() && task_may_call()) hinoki_preempt();
}

}  // namespace hinoki::kernel
