// The locks and task-local slots of the TOPPERS/JSP C++ binding. New code has <mutex> and
// thread_local. Each function that returns a status gives 0, or -1 for failure.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef int _toppers_cxxrt_sync_t;
typedef volatile char _toppers_cxxrt_once_t;
struct _toppers_cxxrt_tls;

/// Keeps other tasks out by disabling dispatch, so all locks are one. It nests and never waits.
int _toppers_cxxrt_lock(_toppers_cxxrt_sync_t* lock);
/// The same, since the lock is always free for the caller.
int _toppers_cxxrt_trylock(_toppers_cxxrt_sync_t* lock);
/// Ends one lock.
int _toppers_cxxrt_unlock(_toppers_cxxrt_sync_t* lock);

/// Calls `function` unless that has been done for `once`, which starts as 0.
int _toppers_cxxrt_once(_toppers_cxxrt_once_t* once, void (*function)(void));

/// Makes a slot that holds a pointer for each task, null at first. Fails if all CXXRT_KEY_MAX keys
/// (2 by default) are in use. The destructor, if any, gets each value other than null when its task
/// ends by itself.
int _toppers_cxxrt_key_create(struct _toppers_cxxrt_tls** key, void (*destructor)(void*));
/// Gives every task's value to the destructor, in the caller, and frees the key.
int _toppers_cxxrt_key_delete(struct _toppers_cxxrt_tls* key);
/// The calling task's value.
void* _toppers_cxxrt_getspecific(struct _toppers_cxxrt_tls* key);
/// Replaces the calling task's value, without calling the destructor.
int _toppers_cxxrt_setspecific(struct _toppers_cxxrt_tls* key, const void* value);

/// The calling task's ID, or 0 outside a task.
int _toppers_cxxrt_get_tskid(void);

#ifdef __cplusplus
}
#endif
