// The lock of a stdio stream.
#pragma once

#include <stdio.h>

#include "context.h"

// newlib declares this type and leaves its content to us.
struct __lock {
  // Null for newlib's own short sections, which disable dispatch so that ter_tsk cannot split them.
  const struct LockKind* kind;
};

struct LockKind {
  void (*acquire)(__lock&);
  void (*release)(__lock&);
};

// Flushes a stream whose lock the caller holds.
extern "C" int __sflush_r(_reent*, FILE*);

namespace hinoki::runtime {

// Valid when zeroed. A task's end unlocks it.
class RecursiveLock {
 public:
  // Returns false if the caller is no task, or has not got the lock in time. One that cannot wait
  // does not.
  bool acquire(TMO timeout = TMO_FEVR);
  // After either result.
  void release();

  bool is_mine() const { return kernel::in_task() && mutex_.owner == hinoki_kernel.running; }
  bool is_busy() const { return kernel::is_running() && mutex_.owner != nullptr && !is_mine(); }

  // Whether an owner has ended, or been overtaken by shutdown, in the middle of its work. Call
  // after acquire, unless the lock is busy. It tells only once.
  bool was_abandoned();

 private:
  kernel::Mutex mutex_{};
  uint16_t depth_ = 0;
  bool is_abandoned_ = false;
};

struct StreamLock : __lock {
  RecursiveLock* mutex;
  FILE* file;
};

// Makes a stream's counts agree with its pointers again, after its lock was abandoned.
void repair(FILE& file);

}  // namespace hinoki::runtime
