// Who is running, and the ways in which the runtime keeps others out.
#pragma once

#include "kernel/runtime_support.h"

namespace hinoki::runtime {

// The runtime keeps its state for each context: one for each task, at its ID - 1, and one that
// start-up, handlers and shutdown share.
constexpr unsigned system_context = HINOKI_TASK_COUNT;
constexpr unsigned context_count = HINOKI_TASK_COUNT + 1;

// In a handler this is the interrupted task. The idle task counts as the system context.
inline unsigned running_task() { return kernel::index_of(kernel::running_task()); }

inline unsigned context_index() { return kernel::in_task() ? running_task() : system_context; }

// False during start-up and shutdown.
inline bool in_handler() { return kernel::in_running_handler(); }

using kernel::may_wait;

enum class Phase : unsigned char { start_up, running, shutdown };

extern bool shutdown_has_begun;

inline Phase phase() {
  if (kernel::is_running()) return Phase::running;
  return shutdown_has_begun ? Phase::shutdown : Phase::start_up;
}

// No task runs after this, and no exception can unwind into one.
void stop_kernel();

// Masks every interrupt for a scope. Nests. No kernel call may be made inside it.
class InterruptLock {
 public:
  [[gnu::always_inline]] InterruptLock() : saved_(hinoki_mask_all()) {}
  [[gnu::always_inline]] ~InterruptLock() { hinoki_restore_mask(saved_); }
  InterruptLock(const InterruptLock&) = delete;
  InterruptLock& operator=(const InterruptLock&) = delete;

 private:
  unsigned saved_;
};

// Keeps out other tasks, and with them ter_tsk, and the exception routine. Nests, and works in any
// context.
void lock_dispatch() noexcept;
void unlock_dispatch() noexcept;

class DispatchLock {
 public:
  DispatchLock() { lock_dispatch(); }
  ~DispatchLock() { unlock_dispatch(); }
  DispatchLock(const DispatchLock&) = delete;
  DispatchLock& operator=(const DispatchLock&) = delete;
};

// Defers the task's exception routine, unless the task raises it itself. Nests.
void add_routine_hold() noexcept;
void drop_routine_hold() noexcept;

inline void hold_routine() {
  if (kernel::has_exception_routines) add_routine_hold();
}
inline void release_routine() {
  if (kernel::has_exception_routines) drop_routine_hold();
}

class RoutineHold {
 public:
  RoutineHold() { hold_routine(); }
  ~RoutineHold() { release_routine(); }
  RoutineHold(const RoutineHold&) = delete;
  RoutineHold& operator=(const RoutineHold&) = delete;
};

// Set by the C++ layer: whether an exception is on its way to a handler in the running task.
extern bool (*is_unwinding)();

// Set by the C library's first use. Changes between a task's state and that of its interrupting
// exception routine. Restores errno if given one, and returns it.
extern int (*exchange_library_state)(const int* error_to_restore);

}  // namespace hinoki::runtime
