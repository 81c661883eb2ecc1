// Hinoki's thread model for libgcc and libstdc++. Every operation is a function of the runtime, so
// work on the kernel never rebuilds the libraries. Each object is valid when zeroed.
#ifndef GCC_GTHR_HINOKI_H
#define GCC_GTHR_HINOKI_H

// libstdc++ rewrites macros in capitals when it installs this file, so the names are GCC's.
#define __GTHREADS 1
#define __GTHREADS_CXX0X 1
#define __GTHREAD_HAS_COND 1

#include <time.h>

#ifdef __cplusplus
#define _GTHR_API extern "C" __attribute__((__nothrow__))
#define _GTHR_THROWING_API extern "C"
#else
#define _GTHR_API extern
#define _GTHR_THROWING_API extern
#endif

typedef unsigned __gthread_t;
typedef unsigned __gthread_key_t;
typedef unsigned __gthread_once_t;
typedef struct timespec __gthread_time_t;
typedef struct {
  void* __state[4];
} __gthread_mutex_t;
typedef struct {
  __gthread_mutex_t __mutex;
  unsigned __depth;
} __gthread_recursive_mutex_t;
typedef struct {
  void* __state[2];
} __gthread_cond_t;
typedef struct {
  __gthread_mutex_t __gate;  // a writer holds it
  __gthread_cond_t __readers_gone;
  unsigned __readers;
} __gthread_shared_mutex_t;
// A plain __gthread_time_t is a time of the calendar.
typedef struct {
  struct timespec __time;
  int __is_steady;
} __gthread_deadline_t;

// clang-format off
#define __GTHREAD_ONCE_INIT 0
#define __GTHREAD_MUTEX_INIT {{0}}
#define __GTHREAD_RECURSIVE_MUTEX_INIT {{{0}}, 0}
#define __GTHREAD_COND_INIT {{0}}
#define __GTHREAD_TIME_INIT {0, 0}
// clang-format on

_GTHR_THROWING_API int __gthread_once(__gthread_once_t*, void (*)(void));
_GTHR_THROWING_API void __gthread_once_with(__gthread_once_t*, void (*)(void*), void*);

_GTHR_API int __gthread_key_create(__gthread_key_t*, void (*)(void*));
_GTHR_API int __gthread_key_delete(__gthread_key_t);
_GTHR_API void* __gthread_getspecific(__gthread_key_t);
_GTHR_API int __gthread_setspecific(__gthread_key_t, const void*);

_GTHR_API int __gthread_mutex_lock(__gthread_mutex_t*);
_GTHR_API int __gthread_mutex_trylock(__gthread_mutex_t*);
_GTHR_API int __gthread_mutex_timedlock(__gthread_mutex_t*, const __gthread_time_t*);
_GTHR_API int __gthread_mutex_lock_until(__gthread_mutex_t*, const __gthread_deadline_t*);
_GTHR_API int __gthread_mutex_unlock(__gthread_mutex_t*);
_GTHR_API int __gthread_mutex_destroy(__gthread_mutex_t*);

// For the library's own data: these put off the task's exception routine too.
_GTHR_API int __gthread_library_mutex_lock(__gthread_mutex_t*);
_GTHR_API int __gthread_library_mutex_unlock(__gthread_mutex_t*);

_GTHR_API int __gthread_recursive_mutex_lock(__gthread_recursive_mutex_t*);
_GTHR_API int __gthread_recursive_mutex_trylock(__gthread_recursive_mutex_t*);
_GTHR_API int __gthread_recursive_mutex_timedlock(__gthread_recursive_mutex_t*,
                                                  const __gthread_time_t*);
_GTHR_API int __gthread_recursive_mutex_lock_until(__gthread_recursive_mutex_t*,
                                                   const __gthread_deadline_t*);
_GTHR_API int __gthread_recursive_mutex_unlock(__gthread_recursive_mutex_t*);
_GTHR_API int __gthread_recursive_mutex_destroy(__gthread_recursive_mutex_t*);

_GTHR_API int __gthread_shared_mutex_lock(__gthread_shared_mutex_t*, int __shared);
_GTHR_API int __gthread_shared_mutex_trylock(__gthread_shared_mutex_t*, int __shared);
_GTHR_API int __gthread_shared_mutex_lock_until(__gthread_shared_mutex_t*, int __shared,
                                                const __gthread_deadline_t*);
_GTHR_API void __gthread_shared_mutex_unlock_shared(__gthread_shared_mutex_t*);

_GTHR_API int __gthread_cond_signal(__gthread_cond_t*);
_GTHR_API int __gthread_cond_broadcast(__gthread_cond_t*);
_GTHR_THROWING_API int __gthread_cond_wait(__gthread_cond_t*, __gthread_mutex_t*);
_GTHR_THROWING_API int __gthread_cond_wait_recursive(__gthread_cond_t*,
                                                     __gthread_recursive_mutex_t*);
_GTHR_THROWING_API int __gthread_cond_timedwait(__gthread_cond_t*, __gthread_mutex_t*,
                                                const __gthread_time_t*);
_GTHR_THROWING_API int __gthread_cond_wait_until(__gthread_cond_t*, __gthread_mutex_t*,
                                                 const __gthread_deadline_t*);
_GTHR_API int __gthread_cond_destroy(__gthread_cond_t*);

// Gives ETIMEDOUT, or 0 if the caller could not wait and has spun instead.
_GTHR_API int __gthread_sleep_until(const __gthread_deadline_t*);

// These wait if the word still has the given value.
_GTHR_API int __gthread_word_wait(const void*, int);
_GTHR_API int __gthread_word_wait_until(const void*, int, const __gthread_deadline_t*);
_GTHR_API void __gthread_word_notify(const void*, int __all);
// Lets the holder of a spin lock run, whatever its priority.
_GTHR_API void __gthread_relax(void);

_GTHR_API int __gthread_create(__gthread_t*, void* (*)(void*), void*);
_GTHR_THROWING_API int __gthread_join(__gthread_t, void**);
_GTHR_API int __gthread_detach(__gthread_t);
_GTHR_API __gthread_t __gthread_self(void);
_GTHR_API int __gthread_yield(void);

static inline int __gthread_active_p(void) { return 1; }

static inline int __gthread_equal(__gthread_t __first, __gthread_t __second) {
  return __first == __second;
}

#endif
