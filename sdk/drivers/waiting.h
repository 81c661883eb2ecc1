// How drivers wait: within a limit, and in a way that survives the end of the task at any point.
#pragma once

#include "runtime/context.h"

namespace hinoki::drivers {

// A call's TMO, shared by all the waits that it makes.
class Limit {
 public:
  explicit Limit(TMO milliseconds);

  bool has_passed() const;
  // For a kernel wait, in which 0 is the next tick.
  TMO left() const;

 private:
  uint32_t elapsed() const;

  TMO milliseconds_;
  uint32_t start_;
};

// E_OK if a call that may wait can go ahead.
ER check_call(TMO limit = TMO_FEVR);

// Owns a mutex for a scope, unless error() says otherwise. The kernel frees it if the task is
// terminated, so whoever takes it next must expect work that was left half done.
class Lock {
 public:
  Lock(kernel::Mutex& mutex, const Limit& limit);
  explicit Lock(kernel::Mutex& mutex) : Lock(mutex, Limit(TMO_FEVR)) {}
  ~Lock();
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

  ER error() const { return error_; }

 private:
  // A routine that ran meanwhile could jump out of the scope, or use the same device.
  runtime::RoutineHold hold_;
  kernel::Mutex& mutex_;
  ER error_;
};

// Condition::wait, as a wait that a stop request ends. E_TMOUT is E_OK: the caller looks again.
ER wait_for(kernel::Condition& condition, TMO timeout);

inline ER sleep_until_tick() { return dly_tsk(0); }

// Looks at each tick until `is_done()`. A task that was preempted past its limit still looks once.
template <class Test>
ER poll_by_ticks(const Limit& limit, Test is_done) {
  for (;;) {
    const bool is_late = limit.has_passed();
    if (is_done()) return E_OK;
    if (is_late) return E_TMOUT;
    if (const ER error = sleep_until_tick()) return error;
  }
}

// The same for what takes microseconds as a rule, which is less than a task switch is worth. It
// waits for 2 to 500 ms, whatever the limit.
template <class Test>
ER await_device(const Limit& limit, Test is_done) {
  constexpr int spins = 512;
  constexpr TMO least = 2;
  constexpr TMO most = 500;
  for (int spin = 0; spin < spins; ++spin) {
    if (is_done()) return E_OK;
  }
  const TMO left = limit.left();
  return poll_by_ticks(Limit(left == TMO_FEVR || left > most ? most
                             : left < least                  ? least
                                                             : left),
                       is_done);
}

template <class Test>
ER await_device(Test is_done) {
  return await_device(Limit(TMO_POL), is_done);
}

}  // namespace hinoki::drivers
