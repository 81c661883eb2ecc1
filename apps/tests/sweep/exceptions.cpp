// Throwing and catching, while another task does the same.
#include <cxxabi.h>

#include <exception>

#include "../runtime_common/full_heap.h"
#include "race.h"

namespace {

struct Failure {
  ID task;
};

struct Witness {
  Witness() = default;
  Witness(const Witness&) = delete;
  Witness& operator=(const Witness&) = delete;
  ~Witness() { HINOKI_CHECK_EQ(std::uncaught_exceptions(), 1); }
};

[[gnu::noinline]] void fail() {
  // Arm describes a frame of over 512 bytes in another way.
  [[maybe_unused]] volatile char large[600];
  large[0] = 0;
  const Witness witness;
  throw Failure{own_task()};
}

void throw_and_catch() {
  ID thrower = 0;
  try {
    fail();
  } catch (const Failure& failure) {
    thrower = failure.task;
    HINOKI_CHECK_EQ(std::uncaught_exceptions(), 0);
  }
  HINOKI_CHECK_EQ(thrower, own_task());
  HINOKI_CHECK(!std::current_exception());
  HINOKI_CHECK(abi::__cxa_get_globals_fast() == abi::__cxa_get_globals());
}

void throw_briefly() {
  try {
    throw Failure{own_task()};
  } catch (const Failure& failure) {
    HINOKI_CHECK_EQ(failure.task, own_task());
  }
}

}  // namespace

HINOKI_TEST(throw_and_catch) { race(throw_and_catch, throw_briefly); }

HINOKI_TEST(a_caught_exception_is_thrown_again) {
  try {
    throw Failure{TESTER};
  } catch (const Failure& caught) {
    race(
        [] {
          try {
            throw;
          } catch (const Failure& failure) {
            HINOKI_CHECK_EQ(failure.task, TESTER);
          }
        },
        throw_briefly);
    HINOKI_CHECK_EQ(caught.task, TESTER);
  }
}

HINOKI_TEST(two_tasks_throw_one_exception_ptr) {
  static std::exception_ptr shared;
  static constexpr Job throw_shared = [] {
    try {
      if (const std::exception_ptr own = shared) std::rethrow_exception(own);
    } catch (const Failure& failure) {
      HINOKI_CHECK_EQ(failure.task, TESTER);
    }
  };
  const size_t used = hinoki_heap_usage().used;
  race(
      [] {
        shared = std::make_exception_ptr(Failure{TESTER});
        throw_shared();
      },
      throw_shared);
  shared = nullptr;
  HINOKI_CHECK_EQ(hinoki_heap_usage().used, used);
}

HINOKI_TEST(an_exception_routine_waits_for_the_catch) {
  static int runs;
  on_exception([] {
    HINOKI_CHECK_EQ(std::uncaught_exceptions(), 0);
    ++runs;
  });
  race_handler(throw_briefly, [] { iras_tex(TESTER, 1); });
  HINOKI_CHECK_EQ(runs, 1);
}

HINOKI_TEST(a_task_is_terminated_as_it_throws) {
  const size_t used = hinoki_heap_usage().used;
  race([] { start_helper(throw_briefly); }, [] { ter_tsk(HELPER); });
  HINOKI_CHECK_EQ(hinoki_heap_usage().used, used);
}

HINOKI_TEST(a_task_is_terminated_as_it_exits_from_a_catch_block) {
  start_helper([] {
    try {
      throw Failure{HELPER};
    } catch (const Failure&) {
      slp_tsk();
      ext_tsk();
    }
  });
  const size_t used = hinoki_heap_usage().used;
  race([] { wup_tsk(HELPER); }, [] { ter_tsk(HELPER); });
  HINOKI_CHECK(hinoki_heap_usage().used < used);
}

HINOKI_TEST(two_tasks_throw_with_the_heap_full) {
  const FullHeap full;
  race(throw_briefly, throw_briefly);
}

HINOKI_TEST(a_static_whose_constructor_throws_is_tried_again) {
  static int attempts;
  constexpr Job use = [] {
    try {
      static const int value = ++attempts == 1 ? throw Failure{} : attempts;
      HINOKI_CHECK_EQ(value, 2);
    } catch (const Failure&) {
      HINOKI_CHECK(attempts <= 2);
    }
  };
  race(use, use);
  HINOKI_CHECK_EQ(attempts, 2);
}
