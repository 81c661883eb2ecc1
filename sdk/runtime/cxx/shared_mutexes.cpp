// std::shared_mutex. A writer holds the gate, an ordinary mutex, and waits there for the readers to
// leave. Each task lists what it is reading, so that its end can let go.

#include <errno.h>
#include <stdlib.h>

#include "runtime/task_end.h"
#include "waits.h"

namespace hinoki::runtime {
namespace {

using SharedMutex = __gthread_shared_mutex_t;

// A task's first block is static, and the others come from the heap.
struct Readings {
  SharedMutex* mutexes[3];
  Readings* more;
};

Readings readings[HINOKI_TASK_COUNT];

// Null finds a free place.
SharedMutex** find_reading(const SharedMutex* mutex) {
  for (Readings* block = &readings[running_task()]; block != nullptr; block = block->more) {
    for (SharedMutex*& place : block->mutexes) {
      if (place == mutex) return &place;
    }
  }
  return nullptr;
}

// Call with dispatch locked.
void stop_reading(SharedMutex*& place) {
  SharedMutex& mutex = *place;
  place = nullptr;
  const kernel::NestedCriticalSection section;
  if (--mutex.__readers == 0) kernel_condition(&mutex.__readers_gone).wake_one();
}

[[gnu::cold]] void end_readings(unsigned task, bool /*terminated*/) {
  const DispatchLock lock;
  Readings& first = readings[task];
  for (Readings* block = &first; block != nullptr; block = block->more) {
    for (SharedMutex*& place : block->mutexes) {
      if (place != nullptr) stop_reading(place);
    }
  }
  while (Readings* const block = first.more) {
    first.more = block->more;
    free(block);
  }
}

// Call with dispatch locked.
void start_reading(SharedMutex& mutex) {
  enrol(EndStep::shared_mutexes, end_readings);
  if (find_reading(nullptr) == nullptr) {
    auto* const block = static_cast<Readings*>(calloc(1, sizeof(Readings)));
    if (block == nullptr) hinoki_report("the heap has no room to record a shared lock");
    Readings& first = readings[running_task()];
    block->more = first.more;
    first.more = block;
  }
  *find_reading(nullptr) = &mutex;
  ++mutex.__readers;
}

template <class Limit>
int lock_to_read(SharedMutex& mutex, const Limit& deadline) {
  kernel::Mutex& gate = kernel_mutex(&mutex.__gate);
  {
    // A task that is reading already must not queue behind a writer that waits for it.
    const DispatchLock lock;
    if (gate.owner == nullptr || find_reading(&mutex) != nullptr) {
      start_reading(mutex);
      return 0;
    }
  }
  {
    const kernel::NestedCriticalSection section;
    if (const int error = lock_until(gate, deadline); error != 0) return error;
  }
  const DispatchLock lock;
  start_reading(mutex);
  return __gthread_mutex_unlock(&mutex.__gate);
}

template <class Limit>
int lock_to_write(SharedMutex& mutex, const Limit& deadline) {
  if (find_reading(&mutex) != nullptr) return EDEADLK;
  kernel::Mutex& gate = kernel_mutex(&mutex.__gate);
  const kernel::NestedCriticalSection section;
  if (const int error = lock_until(gate, deadline); error != 0) return error;
  while (mutex.__readers != 0) {
    if (deadline.has_passed()) {
      kernel::unlock_mutex(gate);
      return ETIMEDOUT;
    }
    require_waiting("a std::shared_mutex");
    kernel_condition(&mutex.__readers_gone).wait(deadline.timeout());
  }
  return 0;
}

template <class Limit>
int lock_either_way(SharedMutex& mutex, int shared, const Limit& deadline) {
  if (!needs_locking()) return 0;
  return shared != 0 ? lock_to_read(mutex, deadline) : lock_to_write(mutex, deadline);
}

}  // namespace

extern "C" {

int __gthread_shared_mutex_lock(SharedMutex* mutex, int shared) {
  return lock_either_way(*mutex, shared, NoDeadline());
}

int __gthread_shared_mutex_trylock(SharedMutex* mutex, int shared) {
  return lock_either_way(*mutex, shared, Passed());
}

int __gthread_shared_mutex_lock_until(SharedMutex* mutex, int shared,
                                      const __gthread_deadline_t* end) {
  return wait_until(
      end, [&](const Deadline& deadline) { return lock_either_way(*mutex, shared, deadline); });
}

void __gthread_shared_mutex_unlock_shared(SharedMutex* mutex) {
  if (!needs_locking()) return;
  const DispatchLock lock;
  SharedMutex** const place = find_reading(mutex);
  if (place == nullptr) hinoki_report("a shared lock was released by a task that does not hold it");
  stop_reading(*place);
}

}  // extern "C"
}  // namespace hinoki::runtime
