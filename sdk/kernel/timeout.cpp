// The tick, and the system time.
#include "kernel/timeout.h"

namespace hinoki::kernel {
namespace {

SYSTIM system_time_offset = -static_cast<SYSTIM>(HINOKI_INITIAL_TICKS);

/// What is armed meanwhile goes to the head of its slot, behind this walk.
HINOKI_INLINE void expire_those_due(Timeout* next) {
  while (Timeout* const timeout = next) {
    next = timeout->next;
    // A tick within a cyclic handler may have been here already.
    if (timeout->due() && timeout->armed()) {
      timeout->cancel();
      timeout->expire(*timeout);
    }
    if (next != nullptr) admit_interrupts();
  }
}

}  // namespace

SYSTIM system_time() { return hinoki_kernel.ticks + system_time_offset; }

}  // namespace hinoki::kernel

using namespace hinoki::kernel;

HINOKI_FAST_CALL ER isig_tim() noexcept {
  if (!may_call<Caller::handler>()) return E_CTX;
  const CriticalSection section;
  expire_those_due(wheel[++hinoki_kernel.ticks % wheel_size]);
  return E_OK;
}

ER set_tim(const SYSTIM* time) noexcept {
  if (!task_may_call()) return E_CTX;
  const CriticalSection section;
  system_time_offset = *time - hinoki_kernel.ticks;
  return E_OK;
}

ER get_tim(SYSTIM* time) noexcept {
  if (!task_may_call()) return E_CTX;
  const CriticalSection section;
  *time = system_time();
  return E_OK;
}
