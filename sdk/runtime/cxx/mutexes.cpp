// std::mutex and its family, on the kernel's inheriting mutex.

#include <errno.h>

#include "waits.h"

namespace hinoki::runtime {
namespace {

template <class Limit>
int lock_plain(__gthread_mutex_t* mutex, const Limit& deadline) {
  if (!needs_locking()) return 0;
  const kernel::NestedCriticalSection section;
  return lock_until(kernel_mutex(mutex), deadline);
}

template <class Lock>
int lock_recursively(__gthread_recursive_mutex_t* mutex, Lock lock) {
  if (!needs_locking()) return 0;
  const int error = lock(&mutex->__mutex);
  // The depth may be left from an owner that ended.
  if (error == 0) mutex->__depth = 0;
  if (error != EDEADLK) return error;
  ++mutex->__depth;
  return 0;
}

}  // namespace

[[gnu::noinline]] void require_waiting(const char* what) noexcept {
  if (may_wait()) return;
  const char* const parts[] = {"cannot wait here for ", what};
  hinoki_report_parts(parts, 2);
}

extern "C" {

int __gthread_mutex_lock(__gthread_mutex_t* mutex) { return lock_plain(mutex, NoDeadline()); }
int __gthread_mutex_trylock(__gthread_mutex_t* mutex) { return lock_plain(mutex, Passed()); }

int __gthread_mutex_lock_until(__gthread_mutex_t* mutex, const __gthread_deadline_t* end) {
  return wait_until(end, [&](const Deadline& deadline) { return lock_plain(mutex, deadline); });
}

int __gthread_mutex_timedlock(__gthread_mutex_t* mutex, const timespec* time) {
  const __gthread_deadline_t end = {*time, 0};
  return __gthread_mutex_lock_until(mutex, &end);
}

int __gthread_mutex_unlock(__gthread_mutex_t* mutex) {
  if (!needs_locking()) return 0;
  const kernel::NestedCriticalSection section;
  return kernel::unlock_mutex(kernel_mutex(mutex)) == E_OK ? 0 : EPERM;
}

int __gthread_mutex_destroy(__gthread_mutex_t* /*mutex*/) { return 0; }

int __gthread_library_mutex_lock(__gthread_mutex_t* mutex) {
  hold_routine();
  const int error = __gthread_mutex_lock(mutex);
  if (error != 0) release_routine();
  return error;
}

int __gthread_library_mutex_unlock(__gthread_mutex_t* mutex) {
  const int error = __gthread_mutex_unlock(mutex);
  if (error == 0) release_routine();
  return error;
}

int __gthread_recursive_mutex_lock(__gthread_recursive_mutex_t* mutex) {
  return lock_recursively(mutex, __gthread_mutex_lock);
}

int __gthread_recursive_mutex_trylock(__gthread_recursive_mutex_t* mutex) {
  return lock_recursively(mutex, __gthread_mutex_trylock);
}

int __gthread_recursive_mutex_lock_until(__gthread_recursive_mutex_t* mutex,
                                         const __gthread_deadline_t* end) {
  return lock_recursively(mutex,
                          [&](auto* plain) { return __gthread_mutex_lock_until(plain, end); });
}

int __gthread_recursive_mutex_timedlock(__gthread_recursive_mutex_t* mutex, const timespec* time) {
  const __gthread_deadline_t end = {*time, 0};
  return __gthread_recursive_mutex_lock_until(mutex, &end);
}

int __gthread_recursive_mutex_unlock(__gthread_recursive_mutex_t* mutex) {
  if (!needs_locking()) return 0;
  if (kernel_mutex(&mutex->__mutex).owner != hinoki_kernel.running) return EPERM;
  if (mutex->__depth == 0) return __gthread_mutex_unlock(&mutex->__mutex);
  --mutex->__depth;
  return 0;
}

int __gthread_recursive_mutex_destroy(__gthread_recursive_mutex_t* /*mutex*/) { return 0; }

}  // extern "C"
}  // namespace hinoki::runtime
