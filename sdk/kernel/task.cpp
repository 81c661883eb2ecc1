// A task's life: activation, exit, termination and priority.
#include "kernel/hooks.h"
#include "kernel/mutex.h"

namespace hinoki::kernel {
namespace {

template <Caller Who>
ER request_activation(ID id) {
  if (!may_call<Who>()) return E_CTX;
  Task* const task = find_task_or_self<Who>(id);
  if (task == nullptr) return E_ID;

  const CriticalSection section;
  if (task->is_dormant()) {
    activate(*task);
    reschedule<Who>();
    return E_OK;
  }
  if (task->activation_queued) return E_QOVR;
  task->activation_queued = true;
  return E_OK;
}

/// The task must have left its queue.
void drop_mutexes(Task& task) {
  task.status = terminating;
  task.suspended = false;
  if (mutex_rules != nullptr) mutex_rules->unlock_all(task);
}

void retire(Task& task) {
  task.status = dormant;
  clear_exceptions(task);
  if (task.activation_queued) activate(task);
}

/// Runs on the system stack, since a restart writes to the top of the task's own.
[[noreturn, gnu::cold]] void finish_exit(void* /*unused*/) {
  Task& self = running_task();
  hinoki_kernel.ready.remove(self);
  drop_mutexes(self);
  retire(self);
  resume_first_task();
}

}  // namespace

[[gnu::cold, gnu::noinline]] void activate(Task& task) {
  const HinokiTaskConfig& config = config_of(task);
  task.priority = task.base_priority = config.priority;
  task.next = task.previous = &task;
  task.status = ready;
  task.activation_queued = task.wakeup_queued = task.exceptions_enabled = false;
  port::prepare(task.context, config.stack_top, config.entry, config.exinf);
  trace(HINOKI_TRACE_READY, task);
  hinoki_kernel.ready.insert(task);
}

}  // namespace hinoki::kernel

using namespace hinoki::kernel;

ER act_tsk(ID id) noexcept { return request_activation<Caller::task>(id); }
ER iact_tsk(ID id) noexcept { return request_activation<Caller::handler>(id); }

ER_UINT can_act(ID id) noexcept {
  if (!task_may_call()) return E_CTX;
  Task* const task = find_task_or_self(id);
  if (task == nullptr) return E_ID;

  const CriticalSection section;
  const ER_UINT count = task->activation_queued;
  task->activation_queued = false;
  return count;
}

// The port calls it when a task returns.
[[gnu::used]] void ext_tsk() noexcept {
  if (!may_wait()) [[unlikely]] {
    hinoki_kernel.cpu.mask();
    hinoki_misplaced_task_exit();
    // No other task may run between lifting these states and the exit.
    hinoki_kernel.context = dispatch_disabled;
    hinoki_kernel.dispatch_holds = 0;
    hinoki_kernel.cpu.unmask();
  }
  hinoki_task_exiting();
  check_stacks(running_task());
  hinoki_leave_task_stack(finish_exit, nullptr);
}

ER ter_tsk(ID id) noexcept {
  if (!task_may_call()) return E_CTX;
  Task* const task = find_task(id);
  if (task == nullptr) return E_ID;
  if (task == hinoki_kernel.running) return E_ILUSE;

  const CriticalSection section;
  if (task->is_dormant()) return E_OBJ;
  if (task->timeout != nullptr) task->timeout->cancel();
  task->timeout = nullptr;
  if (task->waits_at_object()) {
    leave_queue(*task);
  } else if (task->is_ready()) {
    hinoki_kernel.ready.remove(*task);
  }
  drop_mutexes(*task);
  hold_dispatch();
  hinoki_kernel.cpu.unmask();
  hinoki_task_terminated(id);
  hinoki_kernel.cpu.mask();
  drop_dispatch_hold();
  retire(*task);
  hinoki_preempt();
  return E_OK;
}

ER chg_pri(ID id, PRI requested) noexcept {
  if (!task_may_call()) return E_CTX;
  Task* const task = find_task_or_self(id);
  if (task == nullptr) return E_ID;
  if (requested != TPRI_INI && !is_priority(requested)) return E_PAR;
  const Priority base = requested == TPRI_INI ? config_of(*task).priority : requested;

  const CriticalSection section;
  if (task->is_dormant()) return E_OBJ;
  if (exceeds_ceiling(*task, base)) return E_ILUSE;
  task->base_priority = base;
  const Priority current = deserved_priority(*task);
  // A task that a mutex keeps above its base priority keeps its place too.
  if (current == task->priority && current != base) return E_OK;
  reposition(*task, current, false);
  if (task->waits_at_object()) waiters_changed(task->cause(), *task->queue);
  reschedule();
  return E_OK;
}

ER get_pri(ID id, PRI* priority) noexcept {
  if (!task_may_call()) return E_CTX;
  const Task* const task = find_task_or_self(id);
  if (task == nullptr) return E_ID;

  const CriticalSection section;
  if (task->is_dormant()) return E_OBJ;
  *priority = task->priority;
  return E_OK;
}
