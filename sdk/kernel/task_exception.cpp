#include "kernel/task_exception.h"

#include "kernel/hooks.h"
#include "kernel/scheduler.h"

namespace hinoki::kernel {
namespace {

TEXPTN pending_patterns[task_count];

TEXPTN& pending_pattern(const Task& task) { return pending_patterns[index_of(task)]; }

bool has_routine(const Task& task) {
  return has_exception_routines &&
         hinoki_exception_routine_configs[index_of(task)].routine != nullptr;
}

void run_exception_routine(Task& self) {
  TEXPTN& pending = pending_pattern(self);
  const auto routine = hinoki_exception_routine_configs[index_of(self)].routine;
  // The task may be returning from a wait, and the routine may wait as well.
  const int8_t wait_result = self.wait_result;
  VP_INT const item = self.item;
  while (const TEXPTN pattern = pending) {
    pending = 0;
    self.exceptions_enabled = false;
    hinoki_kernel.cpu.unmask();
    port::hinoki_call_isolated(pattern, config_of(self).exinf, routine);
    hinoki_kernel.cpu.mask();
    hinoki_kernel.context &= ~cpu_locked;
  }
  self.wait_result = wait_result;
  self.item = item;
  self.exceptions_enabled = true;
}

template <Caller Who>
ER raise_exception(ID id, TEXPTN pattern) {
  if (!may_call<Who>()) return E_CTX;
  Task* const task = find_task_or_self<Who>(id);
  if (task == nullptr) return E_ID;
  if (pattern == 0) return E_PAR;

  const CriticalSection section;
  if (task->is_dormant() || !has_routine(*task)) return E_OBJ;
  pending_pattern(*task) |= pattern;
  if (task == hinoki_kernel.running && task->exceptions_enabled) {
    if (Who == Caller::task) {
      run_exception_routine(*task);
    } else {
      hinoki_kernel.cpu.request_preemption();
    }
  }
  return E_OK;
}

ER enable_exceptions(bool enabled) {
  if (!task_may_call()) return E_CTX;
  Task& self = running_task();
  if (!has_routine(self)) return E_OBJ;

  const CriticalSection section;
  self.exceptions_enabled = enabled;
  run_exception_routine_if_due(self);
  return E_OK;
}

}  // namespace

[[gnu::noinline]] void offer_exception_routine(Task& self) {
  if (!has_exception_routines || pending_pattern(self) == 0) return;
  if ((hinoki_kernel.context & dispatch_held) != 0) return;
  if (hinoki_exception_routine_must_wait()) return;
  const int saved = hinoki_exception_routine_begins();
  run_exception_routine(self);
  hinoki_exception_routine_ends(saved);
}

void clear_exceptions(Task& task) {
  if (!has_exception_routines) return;
  task.exceptions_enabled = false;
  pending_pattern(task) = 0;
}

}  // namespace hinoki::kernel

using namespace hinoki::kernel;

ER ras_tex(ID id, TEXPTN pattern) noexcept { return raise_exception<Caller::task>(id, pattern); }
ER iras_tex(ID id, TEXPTN pattern) noexcept {
  return raise_exception<Caller::handler>(id, pattern);
}
ER dis_tex() noexcept { return enable_exceptions(false); }
ER ena_tex() noexcept { return enable_exceptions(true); }
BOOL sns_tex() noexcept { return !running_task().exceptions_enabled; }

ER ref_tex(ID id, T_RTEX* state) noexcept {
  if (!task_may_call()) return E_CTX;
  const Task* const task = find_task_or_self(id);
  if (task == nullptr) return E_ID;

  const CriticalSection section;
  if (task->is_dormant() || !has_routine(*task)) return E_OBJ;
  *state = {task->exceptions_enabled ? TTEX_ENA : TTEX_DIS, pending_pattern(*task)};
  return E_OK;
}
