// What the runtime and the services may use of the kernel, beside the service calls.
//
// From the headers below: hinoki_kernel.ticks (monotonic; read it masked), system_time(),
// may_wait(), task_may_call(), CriticalSection, hold_dispatch(), Mutex with lock_mutex() and
// unlock_mutex(), and the hooks. All are noexcept, or their callers would carry unwinding code.
#pragma once

#include "kernel/hooks.h"
#include "kernel/mutex.h"

/// Creates the objects, runs the ATT_INI routines and starts the best task. Call masked.
extern "C" [[noreturn]] void kernel_start();

namespace hinoki::kernel {

inline bool is_running() { return (hinoki_kernel.context & stopped) == 0; }
/// False in handlers, and while the kernel is not running.
[[gnu::always_inline]] inline bool in_task() { return (hinoki_kernel.context & in_handler) == 0; }
inline bool in_running_handler() { return is_handler_context(hinoki_kernel.context); }
/// TSK_NONE unless in_task().
inline ID current_task_id() {
  return in_task() ? static_cast<ID>(index_of(running_task()) + 1) : TSK_NONE;
}

/// dis_dsp, for a caller that is known to be a task.
inline void disable_dispatch() {
  hinoki_kernel.context |= dispatch_disabled;
  compiler_barrier();
}

/// Begins the shutdown: masks interrupts for good, and every service call becomes E_CTX.
inline void stop() {
  hinoki_kernel.cpu.mask();
  hinoki_kernel.context = stopped_context;
}

/// A CriticalSection for code that may run with the CPU locked or the kernel stopped.
class NestedCriticalSection {
 public:
  NestedCriticalSection() { hinoki_kernel.cpu.mask(); }
  ~NestedCriticalSection() {
    if ((hinoki_kernel.context & cpu_locked) == 0) hinoki_kernel.cpu.unmask();
  }
  NestedCriticalSection(const NestedCriticalSection&) = delete;
  NestedCriticalSection& operator=(const NestedCriticalSection&) = delete;
};

/// Switches tasks and runs the exception routine, if either was put off. Call unmasked, anywhere.
void retry_exception_routine() noexcept;

/// Ends one hold_dispatch(). Call unmasked unless the CPU is locked.
[[gnu::always_inline]] inline void release_dispatch() {
  if (!drop_dispatch_hold()) return;
  if (hinoki_kernel.ready.first() != hinoki_kernel.running ||
      (has_exception_routines && running_task().exceptions_enabled)) [[unlikely]] {
    retry_exception_routine();
  }
}

/// Tasks that wait, in order of priority, for something that the runtime defines. Valid when
/// zeroed. Call these masked.
class Condition {
 public:
  bool has_waiters() const { return !waiters_.empty(); }
  /// Needs may_wait(). If a mutex is given, the caller owns it; it is unlocked as the wait begins
  /// and not locked again. Returns E_OK, E_TMOUT or E_RLWAI. A timeout of 0 is the next tick.
  ER wait(TMO timeout, Mutex* mutex = nullptr) noexcept;
  /// From a task or a handler, with the CPU unlocked. wake_all admits interrupts between tasks.
  void wake_one() noexcept;
  void wake_all() noexcept;

 private:
  TaskQueue waiters_;
};

}  // namespace hinoki::kernel
