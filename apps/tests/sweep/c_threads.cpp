// C11's <threads.h>.
#include <bits/gthr.h>
#include <threads.h>

#include <cerrno>

#include "race.h"

namespace {

constexpr timespec past = {0, 0};
constexpr timespec far_off = {3600, 0};

mtx_t plain;
mtx_t nesting;
cnd_t changed;
int count;
int nested_count;

void make_locks() {
  HINOKI_CHECK(mtx_init(&plain, mtx_timed) == thrd_success && cnd_init(&changed) == thrd_success);
  HINOKI_CHECK(mtx_init(&nesting, mtx_timed | mtx_recursive) == thrd_success);
}

void count_under_locks() {
  HINOKI_CHECK(mtx_lock(&plain) == thrd_success && mtx_trylock(&plain) == thrd_busy);
  HINOKI_CHECK_EQ(mtx_lock(&plain), thrd_error);
  ++count;
  HINOKI_CHECK(mtx_unlock(&plain) == thrd_success && mtx_unlock(&plain) == thrd_error);
  HINOKI_CHECK(mtx_lock(&nesting) == thrd_success && mtx_trylock(&nesting) == thrd_success);
  HINOKI_CHECK_EQ(mtx_unlock(&nesting), thrd_success);
  ++nested_count;
  HINOKI_CHECK_EQ(mtx_unlock(&nesting), thrd_success);
}

void announce() {
  mtx_lock(&plain);
  ++count;
  HINOKI_CHECK(cnd_signal(&changed) == thrd_success && cnd_broadcast(&changed) == thrd_success);
  mtx_unlock(&plain);
}

void run_a_thread() {
  thrd_t thread{};
  int result = 0;
  const thrd_start_t exit_with_own_id = [](void*) -> int { thrd_exit(thrd_current()); };
  HINOKI_REQUIRE(thrd_create(&thread, exit_with_own_id, nullptr) == thrd_success);
  HINOKI_CHECK(thrd_join(thread, &result) == thrd_success && thrd_equal(result, thread) != 0);
}

}  // namespace

HINOKI_TEST(c_mutexes_exclude) {
  make_locks();
  race(count_under_locks, count_under_locks);
  HINOKI_CHECK(count == 2 && nested_count == 2);
}

HINOKI_TEST(c_locks_are_made_and_destroyed_while_others_are_in_use) {
  make_locks();
  race(
      [] {
        mtx_t mutex;
        cnd_t condition;
        HINOKI_CHECK(mtx_init(&mutex, mtx_plain) == thrd_success);
        HINOKI_CHECK(cnd_init(&condition) == thrd_success);
        HINOKI_CHECK(mtx_trylock(&mutex) == thrd_success && mtx_unlock(&mutex) == thrd_success);
        HINOKI_CHECK_EQ(cnd_wait(&condition, &mutex), thrd_error);
        cnd_destroy(&condition);
        mtx_destroy(&mutex);
      },
      count_under_locks);
}

HINOKI_TEST(a_timed_lock_waits_for_the_holder) {
  make_locks();
  mtx_lock(&nesting);
  race(
      [] {
        start_helper([] {
          HINOKI_CHECK_EQ(mtx_timedlock(&nesting, &far_off), thrd_success);
          ++nested_count;
          mtx_unlock(&nesting);
        });
        ++nested_count;
        mtx_unlock(&nesting);
      },
      count_under_locks);
  HINOKI_CHECK_EQ(nested_count, 3);
}

HINOKI_TEST(a_timed_lock_gives_up) {
  make_locks();
  start_helper([] {
    mtx_lock(&plain);
    slp_tsk();
  });
  race(
      [] {
        HINOKI_CHECK_EQ(mtx_trylock(&plain), thrd_busy);
        HINOKI_CHECK_EQ(mtx_timedlock(&plain, &past), thrd_timedout);
      },
      [] { HINOKI_CHECK_EQ(mtx_trylock(&plain), thrd_busy); });
}

HINOKI_TEST(a_c_condition_loses_no_signal) {
  make_locks();
  race(
      [] {
        start_helper([] {
          mtx_lock(&plain);
          while (count == 0) HINOKI_CHECK_EQ(cnd_wait(&changed, &plain), thrd_success);
          mtx_unlock(&plain);
        });
        announce();
      },
      announce);
  HINOKI_CHECK(count == 2 && is_dormant(HELPER));
}

HINOKI_TEST(a_c_condition_that_times_out_has_its_mutex) {
  make_locks();
  mtx_lock(&plain);
  race(
      [] {
        HINOKI_CHECK_EQ(cnd_timedwait(&changed, &plain, &past), thrd_timedout);
        ++count;
        HINOKI_CHECK_EQ(mtx_unlock(&plain), thrd_success);
      },
      announce);
  HINOKI_CHECK_EQ(count, 2);
}

HINOKI_TEST(each_c_thread_gives_its_own_result) { race(run_a_thread, run_a_thread); }

HINOKI_TEST(c_threads_run_out_and_come_back) {
  static constexpr thrd_start_t take_token = [](void*) -> int { return wai_sem(SEMAPHORE); };
  race(
      [] {
        thrd_t thread{};
        for (int i = 0; i < 2; ++i) {
          HINOKI_CHECK_EQ(thrd_create(&thread, take_token, nullptr), thrd_success);
          HINOKI_CHECK_EQ(thrd_detach(thread), thrd_success);
        }
        HINOKI_CHECK_EQ(thrd_create(&thread, take_token, nullptr), thrd_nomem);
        sig_sem(SEMAPHORE);
      },
      thrd_yield);
  run_a_thread();
}

HINOKI_TEST(each_task_has_its_own_c_key) {
  static tss_t key;
  constexpr Job job = [] {
    static once_flag once = ONCE_FLAG_INIT;
    call_once(&once,
              [] { HINOKI_CHECK(++count == 1 && tss_create(&key, nullptr) == thrd_success); });
    int own = 0;
    HINOKI_CHECK(tss_get(key) == nullptr && tss_set(key, &own) == thrd_success);
    thrd_yield();
    HINOKI_CHECK(tss_get(key) == &own);
    tss_t spare{};
    HINOKI_REQUIRE(tss_create(&spare, nullptr) == thrd_success);
    HINOKI_CHECK(tss_get(spare) == nullptr && tss_set(spare, &own) == thrd_success);
    tss_delete(spare);
  };
  race(job, job);
}

HINOKI_TEST(a_c_sleep_tells_a_bad_time_from_none) {
  constexpr Job job = [] {
    const timespec negative = {-1, 0};
    HINOKI_CHECK(thrd_sleep(&negative, nullptr) == -2 && thrd_sleep(&past, nullptr) == 0);
  };
  race(job, thrd_yield);
}

HINOKI_TEST(the_librarys_own_mutex_holds_back_an_exception_routine) {
  static __gthread_mutex_t mutex;
  static constexpr Job job = [] {
    HINOKI_CHECK_EQ(__gthread_library_mutex_lock(&mutex), 0);
    HINOKI_CHECK_EQ(__gthread_library_mutex_lock(&mutex), EDEADLK);
    ++count;
    HINOKI_CHECK_EQ(__gthread_library_mutex_unlock(&mutex), 0);
    HINOKI_CHECK_EQ(__gthread_library_mutex_unlock(&mutex), EPERM);
  };
  on_exception(job);
  race_handler(job, [] { iras_tex(TESTER, 1); });
  HINOKI_CHECK_EQ(count, 2);
}
