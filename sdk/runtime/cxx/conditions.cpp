// Condition variables, and the waits on a word beneath semaphores, latches, barriers and
// std::atomic::wait. All may wake spuriously, as they do for rel_wai. Handlers may notify.

#include <errno.h>

#include "runtime/calendar.h"
#include "runtime/clock.h"
#include "runtime/sleep.h"
#include "waits.h"

namespace hinoki::runtime {
namespace {

// Words share these; a task that is woken for another word waits again.
kernel::Condition word_conditions[8];

kernel::Condition& condition_for(const void* word) {
  return word_conditions[reinterpret_cast<uintptr_t>(word) / sizeof(int) % 8];
}

template <class Limit>
int wait_on_condition(__gthread_cond_t* condition, __gthread_mutex_t* mutex,
                      const Limit& deadline) {
  {
    const kernel::NestedCriticalSection section;
    if (deadline.has_passed() && !may_wait()) return ETIMEDOUT;
    require_waiting("a std::condition_variable");
    if (kernel_mutex(mutex).owner != hinoki_kernel.running) return EPERM;
    if (deadline.has_passed()) {
      // A task that polls must let the notifier have the mutex.
      kernel::unlock_mutex(kernel_mutex(mutex));
    } else {
      kernel_condition(condition).wait(deadline.timeout(), &kernel_mutex(mutex));
    }
  }
  __gthread_mutex_lock(mutex);
  return deadline.has_passed() ? ETIMEDOUT : 0;
}

template <class Limit>
int wait_on_word(const void* word, int value, const Limit& deadline) {
  const kernel::NestedCriticalSection section;
  if (*static_cast<const volatile int*>(word) != value) return 0;
  if (deadline.has_passed()) return ETIMEDOUT;
  require_waiting("a semaphore, latch, future or atomic");
  condition_for(word).wait(deadline.timeout());
  return 0;
}

void notify(kernel::Condition& condition, bool all) {
  if (!kernel::is_running()) return;
  const kernel::NestedCriticalSection section;
  if (all) {
    condition.wake_all();
  } else {
    condition.wake_one();
  }
}

}  // namespace

extern "C" {

int __gthread_cond_wait(__gthread_cond_t* condition, __gthread_mutex_t* mutex) {
  return wait_on_condition(condition, mutex, NoDeadline());
}

// Waiting again could miss a notification, so a change of the calendar is a spurious wake-up.
int __gthread_cond_wait_until(__gthread_cond_t* condition, __gthread_mutex_t* mutex,
                              const __gthread_deadline_t* end) {
  const bool is_steady = end->__is_steady != 0;
  const int error = wait_on_condition(condition, mutex, Deadline(end->__time, is_steady));
  if (error != ETIMEDOUT || is_steady) return error;
  return Deadline(end->__time, false).was_past_when_made() ? ETIMEDOUT : 0;
}

int __gthread_cond_timedwait(__gthread_cond_t* condition, __gthread_mutex_t* mutex,
                             const timespec* time) {
  const __gthread_deadline_t end = {*time, 0};
  return __gthread_cond_wait_until(condition, mutex, &end);
}

int __gthread_cond_wait_recursive(__gthread_cond_t* condition, __gthread_recursive_mutex_t* mutex) {
  const unsigned depth = mutex->__depth;
  const int error = __gthread_cond_wait(condition, &mutex->__mutex);
  mutex->__depth = depth;
  return error;
}

int __gthread_cond_signal(__gthread_cond_t* condition) {
  notify(kernel_condition(condition), false);
  return 0;
}

int __gthread_cond_broadcast(__gthread_cond_t* condition) {
  notify(kernel_condition(condition), true);
  return 0;
}

int __gthread_cond_destroy(__gthread_cond_t* /*condition*/) { return 0; }

int __gthread_sleep_until(const __gthread_deadline_t* end) {
  if (!may_wait()) {
    spin(end->__time - (end->__is_steady != 0 ? uptime() : calendar_time()));
    return 0;
  }
  while (wait_until(end, [](const Deadline& deadline) { return sleep_until(deadline); }) == EINTR) {
  }
  return ETIMEDOUT;
}

int __gthread_word_wait(const void* word, int value) {
  return wait_on_word(word, value, NoDeadline());
}

int __gthread_word_wait_until(const void* word, int value, const __gthread_deadline_t* end) {
  return wait_until(end,
                    [&](const Deadline& deadline) { return wait_on_word(word, value, deadline); });
}

void __gthread_word_notify(const void* word, int /*all*/) { notify(condition_for(word), true); }

// The holder may have any priority, so only a real wait is sure to let it run.
void __gthread_relax() {
  require_waiting("a stop_token or atomic shared_ptr");
  dly_tsk(0);
}

}  // extern "C"
}  // namespace hinoki::runtime
