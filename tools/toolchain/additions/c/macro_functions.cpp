// Functions that the headers declare and then hide behind macros. A program may still call them, or
// take their address.

#include <signal.h>
#include <stdlib.h>

extern "C" {

// With one CPU, the call itself is all the fence that is needed.
[[gnu::weak]] void atomic_thread_fence(int /*order*/) {}
[[gnu::weak]] void atomic_signal_fence(int /*order*/) {}

[[gnu::weak]] bool atomic_flag_test_and_set(volatile bool* flag) {
  return __atomic_exchange_n(flag, true, __ATOMIC_SEQ_CST);
}

[[gnu::weak]] bool atomic_flag_test_and_set_explicit(volatile bool* flag, int /*order*/) {
  return atomic_flag_test_and_set(flag);
}

[[gnu::weak]] void atomic_flag_clear(volatile bool* flag) { *flag = false; }
[[gnu::weak]] void atomic_flag_clear_explicit(volatile bool* flag, int /*order*/) { *flag = false; }

[[gnu::weak]] int(sigaddset)(sigset_t* set, int number) { return sigaddset(set, number); }
[[gnu::weak]] int(sigdelset)(sigset_t* set, int number) { return sigdelset(set, number); }
[[gnu::weak]] int(sigemptyset)(sigset_t* set) { return sigemptyset(set); }
[[gnu::weak]] int(sigfillset)(sigset_t* set) { return sigfillset(set); }
[[gnu::weak]] int(sigismember)(const sigset_t* set, int number) { return sigismember(set, number); }

}  // extern "C"
