// Waits that belong to a task rather than an object: sleep, delay and suspension.
#include "kernel/wait.h"

namespace hinoki::kernel {
namespace {

HINOKI_INLINE ER sleep_task(TMO timeout) {
  if (!may_wait()) return E_CTX;
  if (timeout < TMO_FEVR) return E_PAR;

  const CriticalSection section;
  Task& self = running_task();
  if (self.wakeup_queued) [[unlikely]] {
    self.wakeup_queued = false;
    return E_OK;
  }
  return wait(nullptr, sleeping, timeout);
}

template <Caller Who>
HINOKI_INLINE ER wake_sleeper(ID id) {
  if (!may_call<Who>()) return E_CTX;
  Task* const task = find_task_or_self<Who>(id);
  if (task == nullptr) return E_ID;

  const CriticalSection section;
  if (task->status == sleeping) [[likely]] {
    wake<Who>(*task);
    return E_OK;
  }
  if (task->is_dormant()) return E_OBJ;
  if (task->wakeup_queued) return E_QOVR;
  task->wakeup_queued = true;
  return E_OK;
}

template <Caller Who>
ER release_wait(ID id) {
  if (!may_call<Who>()) return E_CTX;
  Task* const task = find_task(id);
  if (task == nullptr) return E_ID;

  const CriticalSection section;
  if (!task->is_waiting()) return E_OBJ;
  abort_wait(*task, E_RLWAI);
  reschedule<Who>();
  return E_OK;
}

}  // namespace
}  // namespace hinoki::kernel

using namespace hinoki::kernel;

HINOKI_FAST_CALL ER slp_tsk() noexcept { return sleep_task(TMO_FEVR); }
HINOKI_FAST_CALL ER tslp_tsk(TMO timeout) noexcept { return sleep_task(timeout); }
HINOKI_FAST_CALL ER wup_tsk(ID id) noexcept { return wake_sleeper<Caller::task>(id); }
HINOKI_FAST_CALL ER iwup_tsk(ID id) noexcept { return wake_sleeper<Caller::handler>(id); }
ER rel_wai(ID id) noexcept { return release_wait<Caller::task>(id); }
ER irel_wai(ID id) noexcept { return release_wait<Caller::handler>(id); }

ER_UINT can_wup(ID id) noexcept {
  if (!task_may_call()) return E_CTX;
  Task* const task = find_task_or_self(id);
  if (task == nullptr) return E_ID;

  const CriticalSection section;
  if (task->is_dormant()) return E_OBJ;
  const ER_UINT count = task->wakeup_queued;
  task->wakeup_queued = false;
  return count;
}

HINOKI_FAST_CALL ER dly_tsk(RELTIM delay) noexcept {
  if (!may_wait()) return E_CTX;
  if (delay > longest_delay) return E_PAR;

  const CriticalSection section;
  Task& self = running_task();
  begin_wait(self, nullptr, delayed);
  const ER result = finish_wait(self, static_cast<TMO>(delay));
  return result == E_TMOUT ? E_OK : result;
}

ER sus_tsk(ID id) noexcept {
  if (!task_may_call()) return E_CTX;
  Task* const task = find_task_or_self(id);
  if (task == nullptr) return E_ID;
  if (task == hinoki_kernel.running && !may_wait()) return E_CTX;

  const CriticalSection section;
  if (task->is_dormant()) return E_OBJ;
  if (task->suspended) return E_QOVR;
  if (task->status == ready) hinoki_kernel.ready.remove(*task);
  task->suspended = true;
  reschedule();
  return E_OK;
}

ER rsm_tsk(ID id) noexcept {
  if (!task_may_call()) return E_CTX;
  Task* const task = find_task(id);
  if (task == nullptr) return E_ID;

  const CriticalSection section;
  if (!task->suspended) return E_OBJ;
  task->suspended = false;
  if (task->status == ready && make_ready(*task)) reschedule();
  return E_OK;
}

// Suspensions do not nest, so there is nothing more to force.
ER frsm_tsk(ID id) noexcept { return rsm_tsk(id); }
