#pragma once

#include <bits/gthr.h>
#include <hinoki/report.h>

#include "runtime/deadline.h"

namespace hinoki::runtime {

// Stands in for a Deadline, so that a program with no timed wait links no clock.
struct NoDeadline {
  static constexpr bool has_passed() { return false; }
  static constexpr TMO timeout() { return TMO_FEVR; }
};

// And this makes an attempt that does not wait.
struct Passed {
  static constexpr bool has_passed() { return true; }
  static constexpr TMO timeout() { return TMO_POL; }
};

template <class Wait>
int wait_until(const __gthread_deadline_t* end, Wait wait) {
  return wait_until(end->__time, end->__is_steady != 0, wait);
}

// Reports, unless the caller may wait for `what`.
void require_waiting(const char* what) noexcept;

inline kernel::Mutex& kernel_mutex(__gthread_mutex_t* mutex) {
  static_assert(sizeof(kernel::Mutex) <= sizeof(__gthread_mutex_t));
  return *reinterpret_cast<kernel::Mutex*>(mutex);
}

inline kernel::Condition& kernel_condition(__gthread_cond_t* condition) {
  static_assert(sizeof(kernel::Condition) <= sizeof(__gthread_cond_t));
  return *reinterpret_cast<kernel::Condition*>(condition);
}

// Start-up and shutdown have one thread of control, so there every lock succeeds and does nothing.
inline bool needs_locking() {
  if (in_handler()) hinoki_report("a std::mutex was used in a handler");
  return kernel::is_running();
}

// Call masked, from a task. rel_wai does not end the wait: its callers have no way to tell.
template <class Limit>
int lock_until(kernel::Mutex& mutex, const Limit& deadline) {
  while (true) {
    TMO timeout = TMO_POL;
    if (mutex.owner != nullptr) {
      if (mutex.owner == hinoki_kernel.running) return EDEADLK;
      if (deadline.has_passed()) return ETIMEDOUT;
      require_waiting("a std::mutex");
      timeout = deadline.timeout() != TMO_POL ? deadline.timeout() : 1;
    }
    if (kernel::lock_mutex(mutex, timeout) == E_OK) return 0;
  }
}

}  // namespace hinoki::runtime
