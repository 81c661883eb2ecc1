/* Mends two of GCC's builtins. The build puts this file before every C and C++ source, since the
 * Cortex-M0's compiler may be one that we have not patched. */
#pragma once
#pragma GCC system_header

/* GCC leaves out the store if the object is wider than a word. */
#define __sync_lock_release(object, ...) __atomic_store_n(object, 0, __ATOMIC_RELEASE)

/* GCC uses a plain load and store, which a task switch can split. */
#ifdef __arm__
#define __atomic_test_and_set(flag, order) (__atomic_exchange_1(flag, 1, order) != 0)
#endif
