// Readers and writers, and what a task leaves of them when it ends.
#include <bits/gthr.h>

#include <cerrno>
#include <chrono>
#include <shared_mutex>

#include "race.h"

namespace {

std::shared_timed_mutex shared;
volatile int readers;
volatile bool is_writing;

void read_while_held() {
  HINOKI_CHECK(!is_writing);
  shared.unlock_shared();
}

void write_while_held() {
  HINOKI_CHECK(!is_writing && readers == 0);
  is_writing = true;
  is_writing = false;
  shared.unlock();
}

void read_once() {
  shared.lock_shared();
  read_while_held();
}

void write_once() {
  shared.lock();
  write_while_held();
}

void read_then_write() {
  read_once();
  write_once();
}

void read_until_woken() {
  shared.lock_shared();
  readers = 1;
  slp_tsk();
  readers = 0;
  read_while_held();
}

void write_until_woken() {
  shared.lock();
  is_writing = true;
  slp_tsk();
  is_writing = false;
  shared.unlock();
}

constexpr std::chrono::steady_clock::time_point far_off{std::chrono::hours(1)};

}  // namespace

HINOKI_TEST(two_tasks_share_a_mutex) { race(read_then_write, read_then_write); }

HINOKI_TEST(a_task_is_terminated_as_it_uses_a_shared_mutex) {
  race([] { start_helper(read_then_write); }, [] { ter_tsk(HELPER); });
  HINOKI_CHECK(shared.try_lock());
}

HINOKI_TEST(readers_wait_for_a_writer_and_a_writer_for_readers) {
  race(
      [] {
        shared.lock();
        start_helper(read_once);
        write_while_held();
        shared.lock_shared();
        start_helper(write_once);
        // A second reading goes ahead of the writer that waits for the first.
        read_once();
        read_while_held();
      },
      read_then_write);
  HINOKI_CHECK(is_dormant(HELPER) && shared.try_lock());
}

HINOKI_TEST(an_attempt_on_a_shared_mutex_fails_only_while_it_is_held) {
  race(
      [] {
        start_helper(write_until_woken);
        HINOKI_CHECK(!shared.try_lock() && !shared.try_lock_shared());
        wup_tsk(HELPER);
        start_helper(read_until_woken);
        HINOKI_CHECK(!shared.try_lock());
        HINOKI_REQUIRE(shared.try_lock_shared());
        read_while_held();
        wup_tsk(HELPER);
        HINOKI_REQUIRE(shared.try_lock());
        write_while_held();
      },
      read_once);
}

HINOKI_TEST(a_timed_reader_waits_for_a_writer) {
  shared.lock();
  race(
      [] {
        start_helper([] {
          HINOKI_REQUIRE(shared.try_lock_shared_until(far_off));
          read_while_held();
        });
        write_while_held();
      },
      write_once);
  HINOKI_CHECK(is_dormant(HELPER));
}

HINOKI_TEST(a_timed_writer_waits_for_a_reader) {
  shared.lock_shared();
  race(
      [] {
        start_helper([] {
          HINOKI_REQUIRE(shared.try_lock_until(far_off));
          write_while_held();
        });
        read_while_held();
      },
      read_once);
  HINOKI_CHECK(is_dormant(HELPER));
}

HINOKI_TEST(a_writer_that_gives_up_lets_readers_in) {
  start_helper(read_until_woken);
  race(
      [] {
        constexpr std::chrono::steady_clock::time_point past;
        HINOKI_CHECK(!shared.try_lock_until(past));
        HINOKI_REQUIRE(shared.try_lock_shared_until(past));
        read_while_held();
      },
      read_once);
}

// The record of the fourth comes from the heap.
HINOKI_TEST(a_task_ends_while_it_reads_many_mutexes) {
  static __gthread_shared_mutex_t many[4];
  race_without_leak(
      [] {
        start_helper([] {
          for (auto& each : many) HINOKI_CHECK_EQ(__gthread_shared_mutex_lock(&each, 1), 0);
          HINOKI_CHECK_EQ(__gthread_shared_mutex_lock(&many[3], 0), EDEADLK);
          HINOKI_CHECK_EQ(__gthread_shared_mutex_trylock(&many[3], 0), EDEADLK);
        });
      },
      [] { ter_tsk(HELPER); });
  for (auto& each : many) HINOKI_CHECK_EQ(__gthread_shared_mutex_trylock(&each, 0), 0);
}
