// Mutexes, for CRE_MTX and for the libraries' thread model alike.
#pragma once

#include "kernel/wait.h"

namespace hinoki::kernel {

/// Zeroed, it is unlocked and uses priority inheritance.
struct Mutex {
  TaskQueue waiters;
  Task* owner;
  Mutex* next_held;
  Priority ceiling;  // 0 for none
  bool no_inheritance;
};

inline Mutex& mutex_of(TaskQueue& waiters) { return reinterpret_cast<Mutex&>(waiters); }

/// What the rest of the kernel needs of mutexes. The pointer stays null until the first one is
/// used, so that a program with none links none of it.
struct MutexRules {
  void (*update_priority)(Task&);
  void (*unlock_all)(Task&);
};
inline const MutexRules* mutex_rules;

/// The best of the base priority, the ceilings held and the priorities inherited.
HINOKI_INLINE Priority deserved_priority(const Task& task) {
  Priority best = task.base_priority;
  for (const Mutex* mutex = task.held_mutexes; mutex != nullptr; mutex = mutex->next_held) {
    if (mutex->ceiling != 0 && mutex->ceiling < best) best = mutex->ceiling;
    const Task* const waiter = mutex->waiters.first();
    if (!mutex->no_inheritance && waiter != nullptr && waiter->priority < best) {
      best = waiter->priority;
    }
  }
  return best;
}

/// Whether a mutex that the task holds or waits for forbids this base priority.
bool exceeds_ceiling(const Task& task, Priority base_priority);

/// Whether these are the waiters of a mutex of the .cfg. Not inline, so that the runtime's code
/// does not depend on the objects' counts, and a compiler cache can share it between apps.
bool is_configured_mutex(const TaskQueue* waiters) noexcept;

/// For a mutex with no ceiling; call masked, from a task. E_ILUSE if the caller already owns it.
/// Unless the timeout is TMO_POL, the task must be able to wait if another owns the mutex.
ER lock_mutex(Mutex& mutex, TMO timeout) noexcept;
/// Call masked, from a task. E_ILUSE unless the caller owns it.
ER unlock_mutex(Mutex& mutex) noexcept;
/// Passes the mutex on from its owner, leaving the caller to reschedule.
void release_mutex(Mutex& mutex) noexcept;

}  // namespace hinoki::kernel
