// The locks of stdin and of the streams that the application opens, and flushing all streams.
//
// newlib reuses a FILE and never frees it. Its lock lasts as long, since a task that flushes all
// streams may be waiting for it while the stream is closed.

#include "file_streams.h"

#include <errno.h>
#include <hinoki/report.h>
#include <reent.h>
#include <stddef.h>
#include <stdlib.h>

#include "console_streams.h"
#include "stream_lock.h"
#include "task_end.h"

namespace hinoki::runtime {
namespace {

constexpr uint16_t several_users = UINT16_MAX;

struct FileLock : StreamLock {
  RecursiveLock own_mutex;
  uint16_t sole_user;
  // A stream with no descriptor may write to its user's stack. Once that task has been terminated,
  // the stream is flushed only by name.
  bool is_orphan;
};

constinit FileLock input_lock{};
// Shared by the files that were first opened with the heap full.
constinit FileLock spare_file_lock{};

void acquire_file(__lock& opaque) {
  auto& lock = static_cast<FileLock&>(opaque);
  lock.own_mutex.acquire();
  if (lock.own_mutex.is_busy()) {
    // Its owner is waiting for input, in a state that another reader can share.
    if (&lock == &input_lock) return;
    hinoki_report("cannot wait here for a stream that another task is using");
  }
  if (lock.own_mutex.was_abandoned() && lock.file != nullptr) repair(*lock.file);
  if (lock.sole_user != context_index()) lock.sole_user = several_users;
  lock.is_orphan = false;
}

void release_file(__lock& lock) { static_cast<FileLock&>(lock).own_mutex.release(); }

constexpr LockKind file_lock_kind = {acquire_file, release_file};

// Null for stdout and stderr, and for a FILE that has never been used.
FileLock* as_file_lock(__lock* lock) {
  return lock != nullptr && lock->kind == &file_lock_kind ? static_cast<FileLock*>(lock) : nullptr;
}

// The list only grows, at its end, so this needs no lock.
template <class Visit>
void for_each_stream(Visit visit) {
  for (_glue* block = &_global_impure_ptr->__sglue; block != nullptr; block = block->_next) {
    for (int i = 0; i < block->_niobs; ++i) visit(block->_iobs[i]);
  }
}

[[gnu::cold]] void orphan_streams(unsigned task, bool terminated) {
  for_each_stream([&](FILE& file) {
    FileLock* const lock = as_file_lock(file._lock);
    if (lock == nullptr || lock->sole_user != task) return;
    lock->sole_user = several_users;
    lock->is_orphan = terminated && file._file == -1 && lock != &spare_file_lock;
  });
}

bool has_mode(const FILE& file, int mode) { return (file._flags & mode) == mode; }

int flush_if_still_open(FILE& file, __lock* lock, int mode) {
  __retarget_lock_acquire_recursive(lock);
  const int result = file._lock == lock && has_mode(file, mode) ? __sflush_r(_REENT, &file) : 0;
  __retarget_lock_release_recursive(lock);
  return result;
}

// Waits a tick at a time, since the lock's owner may turn to reading, and keep it for ever.
int flush_file(FILE& file, FileLock& lock, int mode, TMO patience) {
  const RoutineHold hold;
  while (has_mode(file, mode) && !lock.is_orphan) {
    if (lock.own_mutex.acquire(patience) || (!may_wait() && !lock.own_mutex.is_busy())) {
      const int result = flush_if_still_open(file, &lock, mode);
      lock.own_mutex.release();
      return result;
    }
    if (patience == TMO_POL) return 0;
    if (!may_wait()) {
      errno = EWOULDBLOCK;
      return EOF;
    }
  }
  return 0;
}

int flush_streams(int mode, TMO patience) {
  int result = 0;
  for_each_stream([&](FILE& file) {
    if (!has_mode(file, mode)) return;
    auto* const lock = static_cast<StreamLock*>(file._lock);
    if (FileLock* const file_lock = as_file_lock(lock)) {
      result |= flush_file(file, *file_lock, mode, patience);
    } else if (patience != TMO_POL || !lock->mutex->is_busy()) {
      result |= flush_if_still_open(file, lock, mode);
    }
  });
  return result;
}

FileLock* new_file_lock(FILE& file) {
  if (&file == &__sf[0]) {
    // One byte at a time leaves the rest for serial_rea_dat, and needs no heap.
    file._bf._base = file._p = file._nbuf;
    file._bf._size = 1;
    file._flags |= __SLBF;
    return &input_lock;
  }
  enrol(EndStep::file_streams, orphan_streams);
  auto* const lock = static_cast<FileLock*>(calloc(1, sizeof(FileLock)));
  return lock != nullptr ? lock : &spare_file_lock;
}

}  // namespace

__lock* prepare_file_stream(_LOCK_T* slot) {
  FILE& file = *reinterpret_cast<FILE*>(reinterpret_cast<char*>(slot) - offsetof(FILE, _lock));
  FileLock* lock = as_file_lock(*slot);
  if (lock == nullptr) lock = new_file_lock(file);
  lock->kind = &file_lock_kind;
  lock->mutex = &lock->own_mutex;
  lock->file = lock != &spare_file_lock ? &file : nullptr;
  lock->sole_user = context_index();
  lock->is_orphan = false;
  return lock;
}

extern "C" {

int __flush_output_streams() { return flush_streams(__SWR, 1); }

// Before a read from a stream that has no full buffer. The reader holds that stream's lock, so it
// waits for no file.
void __flush_line_buffered_streams() {
  show_prompt();
  flush_streams(__SWR | __SLBF, TMO_POL);
}

}  // extern "C"
}  // namespace hinoki::runtime
