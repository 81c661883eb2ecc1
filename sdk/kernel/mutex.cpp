#include "kernel/mutex.h"

#include "kernel/objects.h"

namespace hinoki::kernel {
namespace {

HINOKI_INLINE void take_ownership(Mutex& mutex, Task& task) {
  mutex.owner = &task;
  mutex.next_held = task.held_mutexes;
  task.held_mutexes = &mutex;
}

/// In a deadlock the chain is a loop, but the change dies out within one round.
[[gnu::noinline]] void pass_priority_on(Task* task, Priority priority) {
  while (priority != task->priority) {
    // Using a mutex does not cost the running task its turn.
    reposition(*task, priority, task == hinoki_kernel.running && task->is_ready());
    if ((task->status & queued_by_priority) == 0) return;
    if (task->cause() != awaiting_mutex) return serve_held_up_waiters(task->cause(), *task->queue);
    task = mutex_of(*task->queue).owner;
    priority = deserved_priority(*task);
  }
}

/// Gives the task the priority that it now deserves, and passes the change along the chain of
/// owners that it waits for.
HINOKI_INLINE void set_priority(Task& task, Priority priority) {
  if (hinoki_kernel.ready.keeps_lead(task, priority)) [[likely]] {
    task.priority = priority;
  } else {
    pass_priority_on(&task, priority);
  }
}

void update_priority(Task& task) { pass_priority_on(&task, deserved_priority(task)); }

HINOKI_INLINE void hand_over(Mutex& mutex) {
  Task& owner = *mutex.owner;
  Mutex** link = &owner.held_mutexes;
  while (*link != &mutex) [[unlikely]] {
      link = &(*link)->next_held;
    }
  *link = mutex.next_held;
  set_priority(owner, deserved_priority(owner));

  Task* const heir = mutex.waiters.first();
  if (heir == nullptr) {
    mutex.owner = nullptr;
    return;
  }
  mutex.waiters.remove_first(*heir);
  take_ownership(mutex, *heir);
  // It has nothing to inherit: none of those who still wait outranks it.
  if (mutex.ceiling != 0 && mutex.ceiling < heir->priority) heir->priority = mutex.ceiling;
  end_wait(*heir);
}

void unlock_all(Task& task) {
  while (task.held_mutexes != nullptr) release_mutex(*task.held_mutexes);
}

constexpr MutexRules rules = {update_priority, unlock_all};

[[gnu::noinline]] ER unlock_in_any_state(Mutex& mutex) {
  if (mutex.owner != hinoki_kernel.running) return E_ILUSE;
  hand_over(mutex);
  reschedule();
  return E_OK;
}

HINOKI_INLINE ER lock(Mutex& mutex, ATR attributes, TMO timeout) {
  Task& self = running_task();
  const bool has_ceiling = attributes == TA_CEILING;
  if (has_ceiling && self.base_priority < mutex.ceiling) return E_ILUSE;
  Task* const owner = mutex.owner;
  if (owner == nullptr) [[likely]] {
    take_ownership(mutex, self);
    if (has_ceiling && mutex.ceiling < self.priority) set_priority(self, mutex.ceiling);
    return E_OK;
  }
  if (owner == &self) return E_ILUSE;
  if (timeout == TMO_POL) return E_TMOUT;
  begin_wait(self, &mutex.waiters,
             waiting_status(awaiting_mutex, attributes == TA_TFIFO ? TA_TFIFO : TA_TPRI));
  if (attributes == TA_INHERIT && self.priority < owner->priority) {
    set_priority(*owner, self.priority);
  }
  return finish_wait(self, timeout);
}

HINOKI_INLINE ER unlock(Mutex& mutex, bool has_ceiling) {
  Task& self = running_task();
  if (has_ceiling || self.held_mutexes != &mutex || !mutex.waiters.empty()) [[unlikely]] {
    return unlock_in_any_state(mutex);
  }
  self.held_mutexes = mutex.next_held;
  mutex.owner = nullptr;
  return E_OK;
}

HINOKI_INLINE bool has_ceiling(ID id) {
  return hinoki_mutex_configs[id - 1].attributes == TA_CEILING;
}

HINOKI_INLINE ER lock_by_id(ID id, TMO timeout) {
  if (!mutexes.has(id)) return E_ID;
  if (timeout < TMO_FEVR) return E_PAR;
  const CriticalSection section;
  return lock(mutexes[id], hinoki_mutex_configs[id - 1].attributes, timeout);
}

}  // namespace

bool exceeds_ceiling(const Task& task, Priority base_priority) {
  if (mutexes.count == 0) return false;
  for (const Mutex* mutex = task.held_mutexes; mutex != nullptr; mutex = mutex->next_held) {
    if (base_priority < mutex->ceiling) return true;
  }
  return task.cause() == awaiting_mutex && base_priority < mutex_of(*task.queue).ceiling;
}

[[gnu::noinline]] void release_mutex(Mutex& mutex) noexcept { hand_over(mutex); }

ER lock_mutex(Mutex& mutex, TMO timeout) noexcept {
  mutex_rules = &rules;
  return lock(mutex, TA_INHERIT, timeout);
}

ER unlock_mutex(Mutex& mutex) noexcept { return unlock(mutex, false); }

bool is_configured_mutex(const TaskQueue* waiters) noexcept { return mutexes.id_of(waiters) != 0; }

void initialize_mutexes() {
  for (ID id = 1; id <= mutexes.count; ++id) {
    const HinokiMutexConfig& config = hinoki_mutex_configs[id - 1];
    if (has_ceiling(id)) mutexes[id].ceiling = config.ceiling;
    mutexes[id].no_inheritance = config.attributes != TA_INHERIT;
    mutex_rules = &rules;
  }
}

}  // namespace hinoki::kernel

using namespace hinoki::kernel;

HINOKI_FAST_CALL ER loc_mtx(ID id) noexcept { return tloc_mtx(id, TMO_FEVR); }
HINOKI_FAST_CALL ER ploc_mtx(ID id) noexcept {
  return task_may_call() ? lock_by_id(id, TMO_POL) : E_CTX;
}
HINOKI_FAST_CALL ER tloc_mtx(ID id, TMO timeout) noexcept {
  return may_wait() ? lock_by_id(id, timeout) : E_CTX;
}

HINOKI_FAST_CALL ER unl_mtx(ID id) noexcept {
  if (!task_may_call()) return E_CTX;
  if (!mutexes.has(id)) return E_ID;
  const CriticalSection section;
  return unlock(mutexes[id], has_ceiling(id));
}

ER ref_mtx(ID id, T_RMTX* state) noexcept {
  return with_object(mutexes, id, [&](const Mutex& mutex) {
    *state = {id_of(mutex.owner), id_of(mutex.waiters.first())};
  });
}
