// One file, because its headers take longer to compile than its code.

#include <atomic>
#include <barrier>
#include <chrono>
#include <condition_variable>
#include <future>
#include <latch>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <semaphore>
#include <shared_mutex>
#include <thread>

#include "../runtime_common/workers.h"

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

namespace {

std::mutex mutex;
std::condition_variable condition;

const bool constructor_locked = [] {
  const std::lock_guard lock(mutex);
  return true;
}();

// Its destructor runs during shutdown, when the thread cannot.
std::jthread outlives_the_kernel;

// Starts at a different point of the tick each time.
template <class Wait>
void check_lasts_2500us(Wait wait) {
  for (int round = 0; round < 4; ++round) {
    spin_steps(round * 700);
    const Clock::time_point start = Clock::now();
    const SYSTIM first_tick = now();
    wait(2500us);
    HINOKI_CHECK(Clock::now() - start >= 2500us);
    HINOKI_CHECK(now() - first_tick >= 3 && now() - first_tick < 50);
  }
}

}  // namespace

HINOKI_TEST(a_constructor_may_lock_a_mutex) {
  HINOKI_CHECK(constructor_locked && mutex.try_lock());
  mutex.unlock();
}

HINOKI_TEST(steady_clock_runs_on_through_set_tim_and_the_counts_wrap) {
  Clock::time_point latest = Clock::now();
  const Clock::time_point start = latest;
  const SYSTIM later = 1000000;
  set_tim(&later);
  while (now() - later < 50) {
    const Clock::time_point next = Clock::now();
    HINOKI_REQUIRE(next >= latest);
    latest = next;
  }
  HINOKI_CHECK(latest - start > 45ms && latest - start < 55ms);
}

HINOKI_TEST(timed_waits_never_end_early) {
  static std::timed_mutex timed;
  static std::recursive_timed_mutex recursive;
  start(FIRST, [] {
    const std::scoped_lock lock(timed, recursive);
    slp_tsk();
  });
  check_lasts_2500us([](auto time) { std::this_thread::sleep_for(time); });
  check_lasts_2500us([](auto time) { HINOKI_CHECK(!timed.try_lock_for(time)); });
  check_lasts_2500us(
      [](auto time) { HINOKI_CHECK(!recursive.try_lock_until(Clock::now() + time)); });
  check_lasts_2500us(
      [](auto time) { HINOKI_CHECK(!std::binary_semaphore(0).try_acquire_for(time)); });
  check_lasts_2500us([](auto time) {
    std::unique_lock lock(mutex);
    HINOKI_CHECK(condition.wait_for(lock, time) == std::cv_status::timeout);
  });
  wup_tsk(FIRST);
}

HINOKI_TEST(rel_wai_does_not_shorten_a_sleep) {
  start(FIRST, [] {
    const Clock::time_point start = Clock::now();
    std::this_thread::sleep_for(20ms);
    HINOKI_CHECK(Clock::now() - start >= 20ms);
  });
  HINOKI_CHECK_EQ(rel_wai(FIRST), E_OK);
  await_end(FIRST);
}

HINOKI_TEST(atomics_and_reference_counts_survive_preemption) {
  struct Triple {
    char a, b, c;
  };
  static std::atomic<uint8_t> byte;
  static std::atomic<uint16_t> half;
  static std::atomic<uint64_t> wide{0xffffff00};
  static std::atomic<Triple> triple;
  static std::atomic_flag flag;
  static std::shared_ptr<int> shared = std::make_shared<int>();
  const Job job = [] {
    for (int i = 0; i < 2000; ++i) {
      ++byte;
      ++half;
      ++wide;
      Triple old = triple;
      while (!triple.compare_exchange_weak(old, {old.b, old.c, static_cast<char>(old.a + 1)})) {
      }
      const std::shared_ptr<int> copy = shared;
      while (flag.test_and_set()) std::this_thread::yield();
      ++*keep(copy.get());
      flag.clear();
    }
  };
  race(job, job);
  HINOKI_CHECK_EQ(byte.load(), 4000 % 256);
  HINOKI_CHECK_EQ(half.load(), 4000);
  HINOKI_CHECK_EQ(wide.load(), 0xffffff00ULL + 4000);
  HINOKI_CHECK_EQ(static_cast<uint8_t>(triple.load().c), 1334 % 256);
  HINOKI_CHECK_EQ(*shared, 4000);
  HINOKI_CHECK_EQ(shared.use_count(), 1);
}

HINOKI_TEST(a_mutexs_owner_inherits_priority) {
  static bool locked;
  mutex.lock();
  start(FIRST, [] {
    const std::lock_guard lock(mutex);
    locked = true;
  });
  HINOKI_CHECK_EQ(priority_of(TSK_SELF), 6);
  rel_wai(FIRST);
  dly_tsk(0);
  HINOKI_CHECK(!locked);
  mutex.unlock();
  HINOKI_CHECK(locked);
  HINOKI_CHECK_EQ(priority_of(TSK_SELF), 8);
}

HINOKI_TEST(locking_a_mutex_twice_throws) {
  const std::lock_guard lock(mutex);
  HINOKI_CHECK_THROWS(std::system_error, mutex.lock());
}

HINOKI_TEST(termination_unlocks_a_recursive_mutex) {
  static std::recursive_mutex recursive;
  start(FIRST, [] {
    const std::lock_guard once(recursive);
    const std::lock_guard twice(recursive);
    slp_tsk();
  });
  HINOKI_CHECK(!recursive.try_lock());
  ter_tsk(FIRST);
  HINOKI_CHECK(recursive.try_lock());
  recursive.unlock();
  start(FIRST, [] { HINOKI_CHECK(recursive.try_lock()); });
}

HINOKI_TEST(a_shared_mutex_admits_readers_together) {
  static std::shared_mutex shared;
  const Job reader = [] {
    const std::shared_lock lock(shared);
    slp_tsk();
  };
  start(FIRST, reader);
  start(SECOND, reader);
  wup_tsk(FIRST);
  HINOKI_CHECK(!shared.try_lock());
  wup_tsk(SECOND);
  HINOKI_CHECK(shared.try_lock());
  shared.unlock();
}

HINOKI_TEST(a_tasks_end_unlocks_its_shared_mutexes) {
  static std::shared_mutex written;
  static std::shared_timed_mutex read[8];
  const size_t before = heap_used();
  start(FIRST, [] {
    written.lock();
    for (auto& each : read) each.lock_shared();
    slp_tsk();
  });
  start(SECOND, [] { const std::lock_guard lock(read[7]); });
  HINOKI_CHECK(!written.try_lock_shared() && !read[7].try_lock_shared() && !is_dormant(SECOND));
  ter_tsk(FIRST);
  HINOKI_CHECK(is_dormant(SECOND));
  HINOKI_CHECK(std::unique_lock(written, std::try_to_lock).owns_lock());
  for (auto& each : read) HINOKI_CHECK(std::unique_lock(each, std::try_to_lock).owns_lock());
  HINOKI_CHECK_EQ(heap_used(), before);
}

HINOKI_TEST(a_terminated_writer_that_was_waiting_holds_up_no_reader) {
  static std::shared_mutex shared;
  const std::shared_lock reading(shared);
  start(FIRST, [] { shared.lock(); });
  start(SECOND, [] { const std::shared_lock lock(shared); });
  HINOKI_CHECK(!is_dormant(SECOND));
  ter_tsk(FIRST);
  HINOKI_CHECK(is_dormant(SECOND));
}

HINOKI_TEST(the_library_has_as_many_keys_as_it_wants) {
  using Pool = std::pmr::synchronized_pool_resource;
  const auto with_pools = [](auto& next, int count) -> void {
    Pool pool({4, 8});
    if (count > 1) return next(next, count - 1);
    std::promise<int> promise;
    std::future<int> future = promise.get_future();
    std::thread([&] {
      pool.deallocate(pool.allocate(8), 8);
      promise.set_value_at_thread_exit(42);
    }).join();
    HINOKI_CHECK(future.wait_for(0s) == std::future_status::ready);
  };
  with_pools(with_pools, 3);
  const size_t before = heap_used();
  with_pools(with_pools, 5);
  HINOKI_CHECK_EQ(heap_used(), before);
}

HINOKI_TEST(a_condition_variable_loses_no_wake_up) {
  static int turn;
  static constexpr auto play = [](int own) {
    for (int i = 0; i < 300; ++i) {
      std::unique_lock lock(mutex);
      condition.wait(lock, [&] { return turn % 2 == own; });
      ++turn;
      lock.unlock();
      condition.notify_one();
    }
  };
  race([] { play(0); }, [] { play(1); });
  HINOKI_CHECK_EQ(turn, 600);
}

HINOKI_TEST(call_once_nests_while_another_task_waits_and_retries_after_a_throw) {
  static std::once_flag outer;
  static std::once_flag inner;
  static int calls;
  const Job job = [] {
    std::call_once(outer, [] {
      slp_tsk();
      HINOKI_CHECK_THROWS(int, std::call_once(inner, [] { throw 1; }));
      std::call_once(
          inner, [](int step) { calls += step; }, 5);
    });
    HINOKI_CHECK_EQ(calls, 5);
  };
  start(FIRST, job);
  start(SECOND, job);
  wup_tsk(FIRST);
  HINOKI_CHECK(is_dormant(FIRST) && is_dormant(SECOND));
}

HINOKI_TEST(a_semaphore_wakes_a_waiter_for_each_release) {
  static std::counting_semaphore<> semaphore(0);
  start(FIRST, [] { semaphore.acquire(); });
  start(SECOND, [] { HINOKI_CHECK(semaphore.try_acquire_for(1h)); });
  alarm_job = [] {
    semaphore.release();
    semaphore.release();
  };
  sta_alm(ALARM, 0);
  dly_tsk(2);
  HINOKI_CHECK(is_dormant(FIRST) && is_dormant(SECOND));
}

HINOKI_TEST(a_notification_at_any_point_of_an_atomic_wait_is_seen) {
  static std::atomic<int> word;
  static std::atomic<char> byte;
  alarm_job = [] {
    ++word;
    ++byte;
    word.notify_one();
    byte.notify_one();
  };
  // How many steps fill a tick.
  int steps = 0;
  dly_tsk(0);
  for (const SYSTIM start = now(); now() == start; steps += 50) spin_steps(50);
  for (int round = 0; round < 300; ++round) {
    dly_tsk(0);
    const int old = word;
    sta_alm(ALARM, 0);
    for (int step = 0; step < steps - 350; step += 50) {
      now();
      spin_steps(50);
    }
    spin_steps(round);
    if (round % 2 == 0) {
      word.wait(old);
    } else {
      byte.wait(static_cast<char>(old));
    }
  }
  HINOKI_CHECK_EQ(word.load(), 300);
}

HINOKI_TEST(latch_and_barrier) {
  static std::latch latch(2);
  static std::barrier barrier(3);
  static std::atomic<int> passed;
  const Job job = [] {
    latch.count_down();
    barrier.arrive_and_wait();
    ++passed;
  };
  start(FIRST, job);
  HINOKI_CHECK(!latch.try_wait());
  std::thread other(job);
  latch.wait();
  HINOKI_CHECK_EQ(passed.load(), 0);
  barrier.arrive_and_wait();
  other.join();
  HINOKI_CHECK_EQ(passed.load(), 2);
}

HINOKI_TEST(threads_share_the_pool_and_give_their_tasks_back) {
  const size_t before = heap_used();
  const int alive = Counted::alive;
  for (int round = 0; round < 20; ++round) {
    std::thread::id seen;
    std::thread first([&] {
      thread_local const Counted local;
      seen = std::this_thread::get_id();
    });
    std::thread second([] {});
    HINOKI_CHECK_THROWS(std::system_error, std::thread([] {}).join());
    const std::thread::id id = first.get_id();
    second.detach();
    first.join();
    HINOKI_CHECK(seen == id && id != std::this_thread::get_id());
    HINOKI_CHECK_EQ(Counted::alive, alive);
    dly_tsk(1);
  }
  HINOKI_CHECK_EQ(heap_used(), before);
}

HINOKI_TEST(there_is_one_cpu) { HINOKI_CHECK_EQ(std::thread::hardware_concurrency(), 1); }

HINOKI_TEST(futures_carry_values_and_exceptions) {
  HINOKI_CHECK_EQ(std::async(std::launch::async, [] { return 42; }).get(), 42);
  HINOKI_CHECK_THROWS(int, std::async(std::launch::async, [] { throw 1; }).get());

  static std::promise<int>* promise;
  std::promise<int> own;
  promise = &own;
  std::future<int> future = own.get_future();
  start(FIRST, [] {
    promise->set_value_at_thread_exit(3);
    slp_tsk();
  });
  HINOKI_CHECK(future.wait_for(1ms) == std::future_status::timeout);
  wup_tsk(FIRST);
  HINOKI_CHECK_EQ(future.get(), 3);
}

HINOKI_TEST(a_jthread_is_stopped_and_joined) {
  bool stopped = false;
  {
    const std::jthread thread([&](const std::stop_token& token) {
      std::condition_variable_any any;
      std::unique_lock lock(mutex);
      any.wait(lock, token, [] { return false; });
      stopped = token.stop_requested();
    });
    dly_tsk(2);
  }
  HINOKI_CHECK(stopped);
}

HINOKI_TEST(a_spin_lock_of_the_library_lets_a_lower_priority_holder_finish) {
  static std::atomic<std::shared_ptr<int>> shared = std::make_shared<int>(1);
  const std::jthread low([](const std::stop_token& token) {
    while (!token.stop_requested()) static_cast<void>(shared.load());
  });
  for (int round = 0; round < 40; ++round) {
    dly_tsk(0);
    spin_steps(round);
    HINOKI_CHECK_EQ(*shared.load(), 1);
  }
}

HINOKI_TEST(a_static_jthread_does_not_hold_up_shutdown) {
  outlives_the_kernel = std::jthread([] { slp_tsk(); });
  HINOKI_CHECK(outlives_the_kernel.joinable());
}
