#include "kernel/objects.h"

namespace hinoki::kernel {
namespace {

// A task that waits leaves a mark in place of the count of 0. Both calls then tell from the count
// alone that it is all they need to change. The largest maximum leaves no value over for a mark.
constexpr bool has_mark(UINT maximum) { return maximum != Semaphore::awaited; }

template <Caller Who>
HINOKI_INLINE ER signal_semaphore(ID id) {
  if (!may_call<Who>()) return E_CTX;
  if (!semaphores.has(id)) return E_ID;
  Semaphore& semaphore = semaphores[id];
  const UINT maximum = hinoki_semaphore_configs[id - 1].maximum;

  const CriticalSection section;
  if (semaphore.count < maximum && (has_mark(maximum) || semaphore.waiters.empty())) {
    ++semaphore.count;
  } else if (!semaphore.waiters.empty()) [[likely]] {
    // The unit goes straight to the waiter, which therefore need not try again.
    wake_first<Who>(semaphore.waiters);
  } else if (semaphore.count == maximum) {
    return E_QOVR;
  } else {
    semaphore.count = 1;
  }
  return E_OK;
}

HINOKI_INLINE ER take_semaphore(ID id, TMO timeout) {
  if (!semaphores.has(id)) return E_ID;
  if (timeout < TMO_FEVR) return E_PAR;
  Semaphore& semaphore = semaphores[id];
  const HinokiSemaphoreConfig& config = hinoki_semaphore_configs[id - 1];

  const CriticalSection section;
  if (semaphore.count - 1 < config.maximum) {
    --semaphore.count;
    return E_OK;
  }
  if (timeout != TMO_POL && has_mark(config.maximum)) semaphore.count = Semaphore::awaited;
  return wait(&semaphore.waiters, waiting_status(awaiting_semaphore, config.attributes), timeout);
}

}  // namespace

void initialize_semaphores() {
  for (ID id = 1; id <= semaphores.count; ++id) {
    semaphores[id].count = hinoki_semaphore_configs[id - 1].initial;
  }
}

}  // namespace hinoki::kernel

using namespace hinoki::kernel;

HINOKI_FAST_CALL ER sig_sem(ID id) noexcept { return signal_semaphore<Caller::task>(id); }
HINOKI_FAST_CALL ER isig_sem(ID id) noexcept { return signal_semaphore<Caller::handler>(id); }

HINOKI_FAST_CALL ER wai_sem(ID id) noexcept { return twai_sem(id, TMO_FEVR); }
HINOKI_FAST_CALL ER pol_sem(ID id) noexcept {
  return task_may_call() ? take_semaphore(id, TMO_POL) : E_CTX;
}
HINOKI_FAST_CALL ER twai_sem(ID id, TMO timeout) noexcept {
  return may_wait() ? take_semaphore(id, timeout) : E_CTX;
}

ER ref_sem(ID id, T_RSEM* state) noexcept {
  return with_object(semaphores, id, [&](const Semaphore& semaphore) {
    const bool marked = semaphore.count > hinoki_semaphore_configs[id - 1].maximum;
    *state = {id_of(semaphore.waiters.first()), marked ? 0 : semaphore.count};
  });
}
