// Things that happen at a later tick.
//
// Timeouts lie in the slots of a wheel, which the tick turns by one. A slot holds those whose
// deadlines end in its number, in no order. There are as many slots as the configuration can have
// timeouts, so a tick meets one on average; arming and cancelling never search.
#pragma once

#include "kernel/state.h"

namespace hinoki::kernel {

constexpr RELTIM longest_delay = 0x7fffffff;

constexpr unsigned wheel_size = [] {
  unsigned size = 1;
  while (size < task_count + HINOKI_CYCLIC_COUNT + HINOKI_ALARM_COUNT) size *= 2;
  return size;
}();

inline Timeout* wheel[wheel_size];

struct Timeout {
  Timeout* next;
  Timeout** link;  // what points here; null when not armed
  uint32_t deadline;
  /// Runs masked, in the tick handler.
  void (*expire)(Timeout&);

  bool armed() const { return link != nullptr; }
  bool due() const { return static_cast<int32_t>(hinoki_kernel.ticks - deadline) >= 0; }
  RELTIM time_left() const {
    return armed() && deadline != hinoki_kernel.ticks ? deadline - hinoki_kernel.ticks - 1 : 0;
  }

  /// Expires on that tick, which must lie ahead and not before the deadline.
  HINOKI_INLINE void arm_for(uint32_t tick) {
    Timeout*& slot = wheel[tick % wheel_size];
    link = &slot;
    next = slot;
    slot = this;
    if (next != nullptr) next->link = &next;
  }
  /// The present tick is partly over, so it does not count towards the delay.
  HINOKI_INLINE void arm_after(RELTIM delay) {
    deadline = hinoki_kernel.ticks + 1 + delay;
    arm_for(deadline);
  }
  /// For tasks: a handler may have interrupted the tick on its way through this slot.
  HINOKI_INLINE void cancel() {
    if (!armed()) return;
    *link = next;
    if (next != nullptr) next->link = link;
    link = nullptr;
  }
};

/// Runs a cyclic or alarm handler from `expire`.
inline void call_time_handler(void (*handler)(VP_INT), VP_INT exinf) {
  hinoki_kernel.cpu.unmask();
  handler(exinf);
  hinoki_kernel.cpu.mask();
  hinoki_kernel.context &= ~cpu_locked;
}

/// What get_tim would give. Call masked.
SYSTIM system_time();

}  // namespace hinoki::kernel
