// Paths that programs seldom take, and that must bear a preemption all the same.
#include <bits/gthr.h>
#include <time.h>
#include <unwind.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <memory>
#include <mutex>
#include <new>

#include "../runtime_common/full_heap.h"
#include "race.h"

extern "C" int sched_yield();

namespace {

// Throws as another language's runtime would, with no C++ header.
void catch_foreign_exception() {
  struct Foreign : _Unwind_Exception {
    bool is_released = false;
  } foreign{};
  foreign.exception_cleanup = [](_Unwind_Reason_Code /*reason*/, _Unwind_Exception* self) {
    static_cast<Foreign*>(self)->is_released = true;
  };
  const auto raise = [&] { _Unwind_RaiseException(&foreign); };
  try {
    try {
      raise();
    } catch (...) {
      HINOKI_CHECK(!foreign.is_released && !std::current_exception());
      throw;
    }
  } catch (...) {
    HINOKI_CHECK(!foreign.is_released);
  }
  HINOKI_CHECK(foreign.is_released);
}

void grow_into_a_hole() {
  const char mark = own_mark();
  char* const block = static_cast<char*>(std::memset(std::malloc(24), mark, 24));
  void* volatile const neighbour = std::malloc(200);
  void* volatile const fence = std::malloc(8);
  std::free(neighbour);
  char* const grown = static_cast<char*>(std::realloc(block, 100));
  HINOKI_CHECK(grown[0] == mark && grown[23] == mark);
  std::free(fence);
  std::free(grown);
}

template <STAT Cause>
void expect_helper_to_wait(Job wait) {
  start_helper(wait);
  T_RTSK state;
  HINOKI_CHECK(ref_tsk(HELPER, &state) == E_OK && state.tskwait == Cause);
  rel_wai(HELPER);
}

template <class Object>
void refuse_nothrow_new() {
  const FullHeap full;
  std::set_new_handler([] { throw std::bad_alloc(); });
  race([] { HINOKI_CHECK(!std::unique_ptr<Object>(new (std::nothrow) Object)); },
       [] {
         void* volatile const block = std::malloc(sizeof(Object));
         HINOKI_CHECK(block == nullptr);
       });
}

}  // namespace

HINOKI_TEST(each_task_catches_its_own_foreign_exception) {
  race(catch_foreign_exception, catch_foreign_exception);
}

HINOKI_TEST(a_block_grows_into_a_hole) { race_without_leak(grow_into_a_hole, grow_into_a_hole); }

HINOKI_TEST(a_sleep_that_is_cut_short_tells_what_is_left) {
  race(
      [] {
        start_helper([] {
          const timespec duration = {5, 999'999'999};
          timespec left = {};
          HINOKI_CHECK(nanosleep(&duration, &left) == -1 && errno == EINTR && left.tv_sec == 5);
          const timespec negative = {-1, 0};
          HINOKI_CHECK(nanosleep(&negative, nullptr) == -1 && errno == EINVAL);
        });
        rel_wai(HELPER);
      },
      [] { HINOKI_CHECK_EQ(sched_yield(), 0); });
  HINOKI_CHECK(is_dormant(HELPER));
}

HINOKI_TEST(a_recursive_mutex_keeps_its_depth_across_a_wait) {
  static __gthread_recursive_mutex_t mutex;
  static __gthread_cond_t changed;
  static bool is_ready;
  race(
      [] {
        __gthread_recursive_mutex_lock(&mutex);
        __gthread_recursive_mutex_lock(&mutex);
        start_helper([] {
          __gthread_recursive_mutex_lock(&mutex);
          is_ready = true;
          __gthread_cond_signal(&changed);
          __gthread_recursive_mutex_unlock(&mutex);
        });
        while (!is_ready) __gthread_cond_wait_recursive(&changed, &mutex);
        HINOKI_CHECK_EQ(__gthread_recursive_mutex_unlock(&mutex), 0);
        HINOKI_CHECK_EQ(__gthread_recursive_mutex_unlock(&mutex), 0);
        HINOKI_CHECK_EQ(__gthread_recursive_mutex_unlock(&mutex), EPERM);
      },
      [] {
        __gthread_cond_broadcast(&changed);
        __gthread_relax();
      });
}

HINOKI_TEST(ref_tsk_names_each_kind_of_wait) {
  static VP_INT word;
  static FLGPTN pattern;
  static T_MSG* message;
  static char bytes[8];
  race(
      [] {
        expect_helper_to_wait<TTW_SLP>([] { slp_tsk(); });
        expect_helper_to_wait<TTW_DLY>([] { dly_tsk(100); });
        expect_helper_to_wait<TTW_FLG>([] { wai_flg(FLAG, 1, TWF_ORW, &pattern); });
        expect_helper_to_wait<TTW_RDTQ>([] { rcv_dtq(QUEUE, &word); });
        expect_helper_to_wait<TTW_MBX>([] { rcv_mbx(MAILBOX, &message); });
        expect_helper_to_wait<TTW_RMBF>([] { rcv_mbf(BUFFER, bytes); });
      },
      [] { HINOKI_CHECK_EQ(rot_rdq(TESTER_PRIORITY), E_OK); });
}

HINOKI_TEST(a_handler_learns_which_task_it_interrupted) {
  static volatile ID interrupted;
  race_nested(
      [] {
        in_handler([] {
          ID task = TESTER;
          HINOKI_CHECK(iget_tid(&task) == E_OK);
          interrupted = task;
        });
      },
      [] {});
  HINOKI_CHECK(interrupted == TSK_NONE || interrupted == TESTER);
}

HINOKI_TEST(calloc_refuses_a_product_that_overflows) {
  constexpr Job job = [] {
    static const volatile size_t counts[] = {SIZE_MAX / 2, 3, 0x10001, 0x1ffff};
    for (const size_t count : {counts[0], counts[2], counts[3]}) {
      HINOKI_CHECK(std::calloc(count, counts[3]) == nullptr && errno == ENOMEM);
    }
    void* volatile const block = std::calloc(counts[1], counts[0]);
    HINOKI_CHECK(block == nullptr);
  };
  race(job, job);
}

HINOKI_TEST(a_once_function_that_throws_is_called_again) {
  static int calls;
  constexpr Job job = [] {
    static std::once_flag once;
    try {
      std::call_once(once, [] { ++calls == 1 ? throw 1 : 0; });
    } catch (int) {
      HINOKI_CHECK(calls <= 2);
    }
  };
  race(job, job);
  HINOKI_CHECK_EQ(calls, 2);
}

HINOKI_TEST(nothrow_new_survives_a_new_handler_that_throws) { refuse_nothrow_new<int>(); }

HINOKI_TEST(aligned_nothrow_new_survives_a_new_handler_that_throws) {
  struct alignas(32) Wide {};
  refuse_nothrow_new<Wide>();
}

HINOKI_TEST(only_a_joinable_thread_can_be_joined_or_detached) {
  constexpr Job job = [] {
    for (const __gthread_t task : {TESTER, HELPER + 1}) {
      HINOKI_CHECK(__gthread_join(task, nullptr) == EINVAL && __gthread_detach(task) == EINVAL);
    }
    HINOKI_CHECK_EQ(sched_yield(), 0);
  };
  race(job, job);
}

#ifdef SH3
void trap_handler(VP frame) {
  HINOKI_CHECK(!vxsns_ctx(frame) && !vxsns_loc(frame) && !vxsns_dsp(frame) && !vxsns_dpn(frame));
  HINOKI_CHECK(vxsns_tex(frame) && sns_ctx());
  isig_sem(SEMAPHORE);
}

HINOKI_TEST(a_cpu_exception_handler_is_interrupted) {
  constexpr Job trap = [] { __asm__ volatile("trapa #1" : : : "memory"); };
  race(trap, trap);
  HINOKI_CHECK(pol_sem(SEMAPHORE) == E_OK && pol_sem(SEMAPHORE) == E_OK);
}
#endif
