// The calendar, waits on it, and what the standard library keeps for a task that ends.
#include <sys/time.h>

#include <chrono>
#include <semaphore>
#include <shared_mutex>

#include "race.h"

namespace {

constexpr time_t tomorrow = 86400;

void set_calendar() {
  const timeval time = {tomorrow, 0};
  HINOKI_CHECK_EQ(settimeofday(&time, nullptr), 0);
}

std::shared_mutex shared;

void read_then_write() {
  shared.lock_shared();
  shared.unlock_shared();
  shared.lock();
  shared.unlock();
}

}  // namespace

HINOKI_TEST(the_calendar_is_set_while_a_task_reads_it) {
  race_handler(
      [] {
        const time_t now = time(nullptr);
        HINOKI_CHECK(now == 0 || now == tomorrow);
      },
      set_calendar);
}

// A wait that missed the change would last an hour, and so count as a hang.
HINOKI_TEST(the_calendar_is_set_while_a_task_begins_to_wait_for_it) {
  static std::binary_semaphore never(0);
  // This ends the wait in the runs in which no interrupt has come by then.
  start_helper([] {
    dly_tsk(1);
    if (time(nullptr) < tomorrow) set_calendar();
  });
  race_handler(
      [] {
        const std::chrono::system_clock::time_point end{std::chrono::hours(1)};
        HINOKI_CHECK(!never.try_acquire_until(end));
      },
      set_calendar);
}

HINOKI_TEST(two_tasks_share_a_mutex) { race(read_then_write, read_then_write); }

HINOKI_TEST(a_task_is_terminated_as_it_uses_a_shared_mutex) {
  race([] { start_helper(read_then_write); }, [] { ter_tsk(HELPER); });
  HINOKI_CHECK(shared.try_lock());
}
