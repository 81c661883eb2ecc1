// C11's <threads.h>, on the calls that serve C++. They are weak, since a program that does not
// include the header may use its names.

#include <errno.h>
#include <stddef.h>
#include <threads.h>

#include "thread_pool.h"
#include "waits.h"

namespace hinoki::runtime {
namespace {

static_assert(offsetof(mtx_t, __type) >= sizeof(__gthread_recursive_mutex_t));
static_assert(sizeof(cnd_t) >= sizeof(__gthread_cond_t));

auto* as_recursive(mtx_t* mutex) { return reinterpret_cast<__gthread_recursive_mutex_t*>(mutex); }
auto* as_plain(mtx_t* mutex) { return &as_recursive(mutex)->__mutex; }
auto* as_condition(cnd_t* condition) { return reinterpret_cast<__gthread_cond_t*>(condition); }
bool nests(const mtx_t* mutex) { return (mutex->__type & mtx_recursive) != 0; }

int c_status(int error) {
  if (error == ETIMEDOUT) return thrd_timedout;
  if (error == EAGAIN) return thrd_nomem;
  return error == 0 ? thrd_success : thrd_error;
}

thrd_start_t& c_function_of(thrd_t thread) {
  static thrd_start_t functions[HINOKI_THREAD_COUNT + 1];
  return functions[thread - HINOKI_FIRST_THREAD_ID];
}

void* run_c_thread(void* argument) {
  return reinterpret_cast<void*>(c_function_of(__gthread_self())(argument));
}

}  // namespace

extern "C" {

[[gnu::weak]] int thrd_create(thrd_t* thread, thrd_start_t function, void* argument) {
  const DispatchLock lock;
  const int error = __gthread_create(thread, run_c_thread, argument);
  if (error == 0) c_function_of(*thread) = function;
  return c_status(error);
}

[[gnu::weak]] int thrd_join(thrd_t thread, int* result) {
  void* value = nullptr;
  const int error = __gthread_join(thread, &value);
  if (error == 0 && result != nullptr) *result = reinterpret_cast<intptr_t>(value);
  return c_status(error);
}

[[gnu::weak]] void thrd_exit(int result) {
  exit_thread(reinterpret_cast<void*>(result));
  hinoki_report("thrd_exit was called outside a task");
}

[[gnu::weak]] int thrd_detach(thrd_t thread) { return c_status(__gthread_detach(thread)); }
[[gnu::weak]] thrd_t thrd_current() { return __gthread_self(); }
[[gnu::weak]] int thrd_equal(thrd_t first, thrd_t second) { return __gthread_equal(first, second); }
[[gnu::weak]] void thrd_yield() { __gthread_yield(); }

[[gnu::weak]] int thrd_sleep(const timespec* duration, timespec* remaining) {
  if (nanosleep(duration, remaining) == 0) return 0;
  return errno == EINTR ? -1 : -2;
}

[[gnu::weak]] void call_once(once_flag* flag, void (*function)()) {
  __gthread_once(flag, function);
}

[[gnu::weak]] int mtx_init(mtx_t* mutex, int type) {
  *mutex = {{}, type};
  return thrd_success;
}

[[gnu::weak]] void mtx_destroy(mtx_t* mutex) { __gthread_mutex_destroy(as_plain(mutex)); }

[[gnu::weak]] int mtx_lock(mtx_t* mutex) {
  return c_status(nests(mutex) ? __gthread_recursive_mutex_lock(as_recursive(mutex))
                               : __gthread_mutex_lock(as_plain(mutex)));
}

[[gnu::weak]] int mtx_trylock(mtx_t* mutex) {
  const int error = nests(mutex) ? __gthread_recursive_mutex_trylock(as_recursive(mutex))
                                 : __gthread_mutex_trylock(as_plain(mutex));
  return error == 0 ? thrd_success : thrd_busy;
}

[[gnu::weak]] int mtx_timedlock(mtx_t* mutex, const timespec* time) {
  return c_status(nests(mutex) ? __gthread_recursive_mutex_timedlock(as_recursive(mutex), time)
                               : __gthread_mutex_timedlock(as_plain(mutex), time));
}

// A mutex that does not nest has a depth of zero.
[[gnu::weak]] int mtx_unlock(mtx_t* mutex) {
  return c_status(__gthread_recursive_mutex_unlock(as_recursive(mutex)));
}

[[gnu::weak]] int cnd_init(cnd_t* condition) {
  *condition = {};
  return thrd_success;
}

[[gnu::weak]] void cnd_destroy(cnd_t* condition) {
  __gthread_cond_destroy(as_condition(condition));
}

[[gnu::weak]] int cnd_signal(cnd_t* condition) {
  return c_status(__gthread_cond_signal(as_condition(condition)));
}

[[gnu::weak]] int cnd_broadcast(cnd_t* condition) {
  return c_status(__gthread_cond_broadcast(as_condition(condition)));
}

[[gnu::weak]] int cnd_wait(cnd_t* condition, mtx_t* mutex) {
  return c_status(__gthread_cond_wait_recursive(as_condition(condition), as_recursive(mutex)));
}

[[gnu::weak]] int cnd_timedwait(cnd_t* condition, mtx_t* mutex, const timespec* time) {
  const unsigned depth = as_recursive(mutex)->__depth;
  const int error = __gthread_cond_timedwait(as_condition(condition), as_plain(mutex), time);
  as_recursive(mutex)->__depth = depth;
  return c_status(error);
}

[[gnu::weak]] int tss_create(tss_t* key, tss_dtor_t destructor) {
  return __gthread_key_create(key, destructor) == 0 ? thrd_success : thrd_error;
}

[[gnu::weak]] void tss_delete(tss_t key) { __gthread_key_delete(key); }
[[gnu::weak]] void* tss_get(tss_t key) { return __gthread_getspecific(key); }

[[gnu::weak]] int tss_set(tss_t key, void* value) {
  return __gthread_setspecific(key, value) == 0 ? thrd_success : thrd_error;
}

}  // extern "C"
}  // namespace hinoki::runtime
