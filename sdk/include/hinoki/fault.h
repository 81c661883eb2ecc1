// How the kernel and the CPU ports end a program. The runtime supplies the reports.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { HINOKI_FAULT_REGISTERS = 18 };

// A brief report reads only `cause` and `pc`.
struct HinokiFault {
  const char* cause;
  // The address that was accessed, or the number of an unexpected interrupt; `detail` says which
  // ("address", "number"), and is null if there is neither.
  const char* detail;
  uint32_t detail_value;
  uintptr_t pc;
  uintptr_t sp;
  int in_handler;
  // By DWARF register number, so that the host can unwind the stack.
  int register_count;
  uint32_t registers[HINOKI_FAULT_REGISTERS];
};

/// Reports a CPU fault, and stops as hinoki_report does. Call it with interrupts masked. The task's
/// stack may be broken.
__attribute__((noreturn)) void hinoki_report_fault(const struct HinokiFault* fault);
/// The same for a stack that has overflowed. `task` is an ID, or 0 for the system stack.
__attribute__((noreturn)) void hinoki_report_stack_overflow(int task);

/// Masks interrupts and sleeps for ever. Every ending comes here, where runners read `status`.
__attribute__((noreturn)) void hinoki_halt(int status);

/// Calls `function`, which must not return, on the system stack with interrupts masked. A caller
/// that is already on that stack keeps its frames.
__attribute__((noreturn)) void hinoki_leave_task_stack(void (*function)(void*), void* argument);

#ifdef __cplusplus
}
#endif
