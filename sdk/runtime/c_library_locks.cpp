// newlib's retargetable locks.

#include <stdio.h>
#include <sys/lock.h>

#include "console_streams.h"
#include "file_streams.h"
#include "stream_lock.h"

namespace hinoki::runtime {

extern "C" {

__lock __lock___sinit_recursive_mutex, __lock___sfp_recursive_mutex,
    __lock___atexit_recursive_mutex, __lock___at_quick_exit_mutex, __lock___malloc_recursive_mutex,
    __lock___env_recursive_mutex, __lock___tz_mutex, __lock___dd_hash_mutex,
    __lock___arc4random_mutex;

// A handler that prints must not find the standard streams half set up.
static unsigned mask_before_setting_up;

// newlib makes locks only for streams.
void __retarget_lock_init_recursive(_LOCK_T* slot) {
  __lock* const console = prepare_console_stream(slot);
  *slot = console != nullptr ? console : prepare_file_stream(slot);
}

void __retarget_lock_close_recursive(_LOCK_T /*lock*/) {}

// A stream that newlib has not set up yet has no lock.
void __retarget_lock_acquire_recursive(_LOCK_T lock) {
  if (lock == nullptr) return;
  if (lock->kind != nullptr) {
    hold_routine();
    lock->kind->acquire(*lock);
  } else if (lock == &__lock___sinit_recursive_mutex) {
    mask_before_setting_up = hinoki_mask_all();
  } else {
    lock_dispatch();
  }
}

void __retarget_lock_release_recursive(_LOCK_T lock) {
  if (lock == nullptr) return;
  if (lock->kind != nullptr) {
    lock->kind->release(*lock);
    release_routine();
  } else if (lock == &__lock___sinit_recursive_mutex) {
    hinoki_restore_mask(mask_before_setting_up);
  } else {
    unlock_dispatch();
  }
}

void __retarget_lock_acquire(_LOCK_T lock) { __retarget_lock_acquire_recursive(lock); }
void __retarget_lock_release(_LOCK_T lock) { __retarget_lock_release_recursive(lock); }

void __sinit(_reent*);

void flockfile(FILE* stream) {
  if (stream->_lock == nullptr) __sinit(_REENT);
  __retarget_lock_acquire_recursive(stream->_lock);
}

[[gnu::weak]] int ftrylockfile(FILE* stream) {
  if (stream->_lock == nullptr) __sinit(_REENT);
  const DispatchLock lock;
  if (static_cast<StreamLock*>(stream->_lock)->mutex->is_busy()) return -1;
  __retarget_lock_acquire_recursive(stream->_lock);
  return 0;
}

void funlockfile(FILE* stream) { __retarget_lock_release_recursive(stream->_lock); }

}  // extern "C"
}  // namespace hinoki::runtime
