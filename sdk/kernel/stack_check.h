// Stack overflow checks, which the stack_check setting adds to every task switch.
#pragma once

#include <hinoki/fault.h>

#include "kernel/state.h"

extern "C" uint32_t hinoki_system_stack[];

namespace hinoki::kernel {

/// Fills unused stack. The lowest word is the guard; the rest shows tools how much was used.
constexpr uint32_t stack_fill = 0xa5a5a5a5;

inline void fill_stack(void* bottom, const void* top) {
  // Volatile, so that this stays a loop: the system stack is in use just above `top`.
  for (auto* word = static_cast<volatile uint32_t*>(bottom); word < top; ++word) *word = stack_fill;
}

inline void guard_task_stack([[maybe_unused]] Task& task, [[maybe_unused]] void* bottom,
                             [[maybe_unused]] const void* top) {
#if HINOKI_STACK_CHECK
  fill_stack(bottom, top);
  task.stack_guard = static_cast<const uint32_t*>(bottom);
#endif
}

inline void guard_system_stack() {
  if (HINOKI_STACK_CHECK) fill_stack(hinoki_system_stack, port::stack_pointer() - 64);
}

/// `task` is an ID, or 0 for the system stack.
inline volatile uint32_t& stack_guard(unsigned task) {
  if (task == 0) return hinoki_system_stack[0];
  return *reinterpret_cast<uint32_t*>(hinoki_task_configs[task - 1]->stack);
}

/// For start-up, which may end before the kernel has filled the stacks.
inline void place_stack_guards() {
  for (unsigned task = 0; task <= task_count; ++task) stack_guard(task) = stack_fill;
}

/// Finds the overflows that no task switch has, as a test or the program ends.
inline void check_stack_guards() {
  for (unsigned task = task_count + 1; task-- != 0;) {
    if (stack_guard(task) != stack_fill) hinoki_report_stack_overflow(static_cast<int>(task));
  }
}

/// Call on the task's own stack.
inline void check_stacks([[maybe_unused]] const Task& task) {
#if HINOKI_STACK_CHECK
  // Leaves room for the registers that the switch is about to save.
  const void* const lowest = port::stack_pointer() - sizeof(port::SwitchFrame);
  if (lowest <= task.stack_guard || *task.stack_guard != stack_fill) [[unlikely]] {
    hinoki_report_stack_overflow(id_of(&task));
  }
  if (hinoki_system_stack[0] != stack_fill) [[unlikely]] {
    hinoki_report_stack_overflow(0);
  }
#endif
}

}  // namespace hinoki::kernel
