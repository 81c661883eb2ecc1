// std::thread, on the pool of tasks that CXX_THREADS makes. A thread's ID is its task's.

#include <errno.h>

#include "runtime/task_end.h"
#include "thread_pool.h"
#include "waits.h"

namespace hinoki::runtime {
namespace {

constexpr unsigned pool_size = HINOKI_THREAD_COUNT;

// A thread keeps its task until it has finished and has been joined or detached.
struct Thread {
  void* (*function)(void*) = nullptr;
  void* value = nullptr;  // its argument, and then its result
  bool is_unfinished = false;
  bool is_joinable = false;
  kernel::Condition finished;

  bool is_free() const { return !is_unfinished && !is_joinable; }
};

constinit Thread threads[pool_size == 0 ? 1 : pool_size];

// Null for a task outside the pool.
Thread* thread_of(__gthread_t id) {
  const unsigned index = id - HINOKI_FIRST_THREAD_ID;
  return pool_size != 0 && index < pool_size ? &threads[index] : nullptr;
}

void finish_thread(unsigned task, bool /*terminated*/) {
  Thread* const thread = thread_of(task + 1);
  if (thread == nullptr) return;
  const kernel::CriticalSection section;
  thread->is_unfinished = false;
  thread->finished.wake_all();
}

}  // namespace

void exit_thread(void* result) {
  if (Thread* const thread = thread_of(__gthread_self())) thread->value = result;
  if (kernel::in_task()) ext_tsk();
}

extern "C" {

void hinoki_thread_main(VP_INT index) {
  Thread& thread = threads[reinterpret_cast<uintptr_t>(index)];
  if (thread.is_unfinished) thread.value = thread.function(thread.value);
}

int __gthread_create(__gthread_t* id, void* (*function)(void*), void* argument) {
  if (!kernel::task_may_call()) return EPERM;
  enrol(EndStep::thread, finish_thread);
  const DispatchLock lock;
  for (ID task = HINOKI_FIRST_THREAD_ID; Thread* const thread = thread_of(task); ++task) {
    if (!thread->is_free()) continue;
    *thread = {function, argument, true, true, {}};
    *id = task;
    act_tsk(task);
    return 0;
  }
  return EAGAIN;
}

int __gthread_join(__gthread_t id, void** result) {
  Thread* const thread = thread_of(id);
  if (thread == nullptr || !thread->is_joinable) return EINVAL;
  // A static jthread's destructor comes here, when the thread will never run again.
  if (phase() == Phase::shutdown) return 0;
  if (id == __gthread_self()) return EDEADLK;
  const kernel::NestedCriticalSection section;
  while (thread->is_unfinished) {
    require_waiting("a std::thread");
    thread->finished.wait(TMO_FEVR);
  }
  if (result != nullptr) *result = thread->value;
  thread->is_joinable = false;
  return 0;
}

int __gthread_detach(__gthread_t id) {
  Thread* const thread = thread_of(id);
  if (thread == nullptr || !thread->is_joinable) return EINVAL;
  thread->is_joinable = false;
  return 0;
}

__gthread_t __gthread_self() { return context_index() + 1; }

int __gthread_yield() {
  rot_rdq(TPRI_SELF);
  return 0;
}

int sched_yield() { return __gthread_yield(); }

}  // extern "C"
}  // namespace hinoki::runtime
