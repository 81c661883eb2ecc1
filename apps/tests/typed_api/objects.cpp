#include <mutex>

#include "actors.h"

namespace this_task = hinoki::this_task;
using hinoki::Timeout;

static_assert(Timeout(1ns).tmo() == 1 && Timeout(1000us).tmo() == 1 && Timeout(1001us).tmo() == 2);
static_assert(Timeout(0s).tmo() == TMO_POL && Timeout(-1ms).tmo() == TMO_POL);
static_assert(Timeout(1.5ms).tmo() == 2 && Timeout(0.25s).tmo() == 250);
static_assert(Timeout(std::chrono::duration<int, std::ratio<1, 3>>(1)).tmo() == 334);
static_assert(Timeout(std::chrono::milliseconds(INT_MAX)).tmo() == INT_MAX);
static_assert(Timeout(600h).tmo() == TMO_FEVR && Timeout(1e30s).tmo() == TMO_FEVR);
static_assert(Timeout(std::chrono::hours::max()).tmo() == TMO_FEVR);
static_assert(Timeout(std::chrono::nanoseconds::max()).tmo() == TMO_FEVR);

constexpr hinoki::Semaphore semaphore{SEMAPHORE};
constexpr hinoki::EventFlags flags{FLAGS};
constexpr hinoki::Mutex mutex{MUTEX};

static int steps;

HINOKI_TEST(a_failed_result_throws_when_checked) {
  const hinoki::Status status = hinoki::Semaphore(99).release();
  HINOKI_CHECK(!status && status == E_ID && !status.timed_out());
  try {
    status.check();
    HINOKI_FAIL("check() returned");
  } catch (const hinoki::KernelError& error) {
    HINOKI_CHECK_EQ(error.code(), E_ID);
    HINOKI_CHECK_STR(error.what(), "E_ID");
  }
  HINOKI_CHECK_EQ(hinoki::Task(99).priority().value_or(-1), -1);
  HINOKI_CHECK_THROWS(hinoki::KernelError, hinoki::Task(99).priority().value());
}

HINOKI_TEST(semaphore_counts_waits_and_times_out) {
  HINOKI_CHECK(semaphore.try_acquire().timed_out());
  HINOKI_CHECK(semaphore.release());
  HINOKI_CHECK_EQ(semaphore.release(), E_QOVR);
  HINOKI_CHECK_EQ(semaphore.state().value().semcnt, 1);
  HINOKI_CHECK(semaphore.acquire(hinoki::forever));

  const SYSTIM start = now();
  HINOKI_CHECK(semaphore.acquire(2001us).timed_out());
  HINOKI_CHECK(now() - start >= 4);

  in_handler_soon([] { HINOKI_CHECK(semaphore.release_from_handler()); });
  HINOKI_CHECK(semaphore.acquire());
}

HINOKI_TEST(event_flags_wait_for_any_or_all) {
  HINOKI_CHECK(flags.set(0b011));
  HINOKI_CHECK(flags.clear(0b010));
  HINOKI_CHECK_EQ(flags.try_wait_any(0b101).value(), 0b001);
  HINOKI_CHECK_EQ(flags.wait_any(0b101).value(), 0b001);
  HINOKI_CHECK(flags.try_wait_all(0b101).timed_out());
  HINOKI_CHECK(flags.wait_all(0b101, 1ms).timed_out());
  in_handler_soon([] { HINOKI_CHECK(flags.set_from_handler(0b100)); });
  HINOKI_CHECK_EQ(flags.wait_all(0b101).value(), 0b101);
  HINOKI_CHECK_EQ(flags.state()->flgptn, 0b101);
}

HINOKI_TEST(mutex_works_with_standard_guards) {
  const hinoki::Task self = this_task::get().value();
  HINOKI_CHECK(self == hinoki::Task(TEST_TASK));
  {
    const std::scoped_lock guard(mutex);
    HINOKI_CHECK_EQ(self.priority().value(), 3);
    HINOKI_CHECK_THROWS(hinoki::KernelError, mutex.lock());
  }
  HINOKI_CHECK_EQ(mutex.release(), E_ILUSE);

  in_helper([] {
    const std::lock_guard guard(mutex);
    this_task::wait_for_wake().check();
  });
  HINOKI_CHECK_EQ(mutex.state()->htskid, HELPER_TASK);
  HINOKI_CHECK(!mutex.try_lock());
  HINOKI_CHECK(!std::unique_lock(mutex, 2ms).owns_lock());
  in_handler_soon([] { HINOKI_CHECK(helper_task.wake_from_handler()); });
  HINOKI_CHECK(std::unique_lock(mutex, 1s).owns_lock());
}

HINOKI_TEST(task_is_suspended_released_signalled_and_terminated) {
  steps = 0;
  in_helper([] {
    ena_tex();
    HINOKI_CHECK_EQ(this_task::sleep_for(hinoki::forever), E_RLWAI);
    while (this_task::wait_for_wake(1s)) ++steps;
  });
  HINOKI_CHECK(helper_task.raise(5));
  HINOKI_CHECK(helper_task.release_wait());
  HINOKI_CHECK_EQ(last_pattern, 5);
  HINOKI_CHECK(helper_task.suspend() && helper_task.wake());
  HINOKI_CHECK_EQ(steps, 0);
  HINOKI_CHECK(helper_task.resume());
  HINOKI_CHECK_EQ(steps, 1);
  HINOKI_CHECK(helper_task.set_priority(8) && helper_task.wake());
  HINOKI_CHECK_EQ(steps, 1);
  HINOKI_CHECK(this_task::yield());
  HINOKI_CHECK_EQ(steps, 2);
  HINOKI_CHECK(helper_task.terminate());
  HINOKI_CHECK_EQ(helper_task.state()->tskstat, TTS_DMT);
}

HINOKI_TEST(a_checked_wait_is_a_stop_point) {
  struct Counted {
    ~Counted() { ++steps; }
  };
  void (*const waits[])() = {
      [] { semaphore.acquire().check(); },
      [] { this_task::sleep_for(1h).check(); },
      [] { hinoki::DataQueue<int>(DATA_QUEUE).receive().value(); },
      // The request comes while the task is not waiting.
      [] {
        helper_task.suspend().check();
        semaphore.acquire().check();
      },
  };
  static void (*wait)();
  for (auto* const next : waits) {
    wait = next;
    steps = 0;
    in_helper([] {
      const Counted local;
      wait();
      HINOKI_FAIL("the wait returned");
    });
    HINOKI_CHECK(helper_task.request_stop());
    helper_task.resume().ignore();
    this_task::sleep_for(5ms).check();
    HINOKI_CHECK_EQ(steps, 1);
    HINOKI_CHECK_EQ(helper_task.state()->tskstat, TTS_DMT);
  }
}

HINOKI_TEST(cyclic_and_alarm_start_and_stop) {
  constexpr hinoki::Cyclic cyclic{CYCLIC};
  constexpr hinoki::Alarm alarm{ALARM};
  handler.job = [] { semaphore.release_from_handler().ignore(); };
  HINOKI_CHECK(cyclic.start() && semaphore.acquire(1s) && semaphore.acquire(1s) && cyclic.stop());
  HINOKI_CHECK_EQ(cyclic.state()->cycstat, TCYC_STP);
  semaphore.try_acquire().ignore();
  HINOKI_CHECK(alarm.start(5ms));
  HINOKI_CHECK_EQ(alarm.state()->almstat, TALM_STA);
  HINOKI_CHECK(alarm.stop());
  HINOKI_CHECK(semaphore.acquire(10ms).timed_out());
}

static void check_that_locks_nest() {
  {
    const hinoki::CpuLock outer;
    { const hinoki::CpuLock inner; }
    { const hinoki::DispatchLock inner; }
    HINOKI_CHECK(sns_loc());
  }
  HINOKI_CHECK(!sns_loc() && !sns_dsp());
}

HINOKI_TEST(locks_nest_in_tasks_and_handlers) {
  check_that_locks_nest();
  in_handler_soon([] {
    check_that_locks_nest();
    semaphore.release_from_handler().check();
  });
  HINOKI_CHECK(semaphore.acquire(1s));

  steps = 0;
  {
    const hinoki::DispatchLock outer;
    { const hinoki::DispatchLock inner; }
    in_helper([] { ++steps; });
    HINOKI_CHECK_EQ(steps, 0);
  }
  HINOKI_CHECK_EQ(steps, 1);
}
