// The calendar, and waits that end at a given time.
#include <bits/gthr.h>
#include <hinoki/calendar.h>
#include <sys/time.h>

#include <cerrno>
#include <chrono>
#include <semaphore>

#include "race.h"

namespace {

constexpr time_t tomorrow = 86400;

void set_calendar() {
  const timeval time = {tomorrow, 0};
  HINOKI_CHECK_EQ(settimeofday(&time, nullptr), 0);
}

timespec real_time_clock = {-1, 0};

}  // namespace

bool hinoki_real_time_clock_read(timespec* time) {
  *time = real_time_clock;
  return real_time_clock.tv_sec >= 0;
}

void hinoki_real_time_clock_write(const timespec* time) { real_time_clock = *time; }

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

HINOKI_TEST(the_calendar_is_set_while_it_starts_from_the_real_time_clock) {
  real_time_clock = {100, 999'999'999};
  race_handler(
      [] {
        timeval now{};
        struct timezone zone = {1, 1};
        HINOKI_CHECK(gettimeofday(&now, &zone) == 0 && zone.tz_minuteswest == 0);
        HINOKI_CHECK(now.tv_sec == 101 || now.tv_sec == tomorrow);
      },
      set_calendar);
  HINOKI_CHECK_EQ(time(nullptr), tomorrow);
}

HINOKI_TEST(two_tasks_set_the_calendar) {
  race(
      [] {
        const timespec wanted = {2 * tomorrow, 0};
        HINOKI_CHECK_EQ(clock_settime(CLOCK_REALTIME, &wanted), 0);
        timespec now{};
        HINOKI_CHECK_EQ(clock_gettime(CLOCK_REALTIME, &now), 0);
        HINOKI_CHECK(now.tv_sec == tomorrow || now.tv_sec == 2 * tomorrow);
      },
      set_calendar);
}

HINOKI_TEST(a_time_that_is_refused_leaves_the_calendar_alone) {
  race_handler(
      [] {
        timespec step{};
        HINOKI_CHECK(clock_getres(CLOCK_MONOTONIC, &step) == 0 && step.tv_nsec == 1000);
        HINOKI_CHECK(clock_getres(99, &step) == -1 && clock_settime(CLOCK_MONOTONIC, &step) == -1);
        for (const timeval wrong : {timeval{-1, 0}, {0, 1'000'000}, {10'000'000'000, 0}}) {
          HINOKI_CHECK(settimeofday(&wrong, nullptr) == -1 && errno == EINVAL);
        }
        HINOKI_CHECK_EQ(settimeofday(nullptr, nullptr), 0);
      },
      set_calendar);
  HINOKI_CHECK_EQ(time(nullptr), tomorrow);
}

HINOKI_TEST(a_sleep_until_a_date_ends_when_the_calendar_passes_it) {
  race(
      [] {
        start_helper([] {
          const __gthread_deadline_t end = {{tomorrow, 0}, 0};
          HINOKI_CHECK_EQ(__gthread_sleep_until(&end), ETIMEDOUT);
        });
      },
      set_calendar);
  dly_tsk(2);
  HINOKI_CHECK(is_dormant(HELPER));
}

HINOKI_TEST(a_task_that_cannot_wait_finds_that_the_time_has_come) {
  race(
      [] {
        static __gthread_cond_t condition;
        static __gthread_mutex_t mutex;
        const __gthread_deadline_t past = {{0, 0}, 1};
        __gthread_mutex_lock(&mutex);
        dis_dsp();
        HINOKI_CHECK_EQ(__gthread_sleep_until(&past), 0);
        HINOKI_CHECK_EQ(__gthread_cond_wait_until(&condition, &mutex, &past), ETIMEDOUT);
        ena_dsp();
        HINOKI_CHECK_EQ(__gthread_mutex_unlock(&mutex), 0);
      },
      [] {});
}

HINOKI_TEST(a_sleep_until_a_time_that_has_come_does_not_wait) {
  race_handler(
      [] {
        const __gthread_deadline_t past = {{0, 0}, 0};
        HINOKI_CHECK_EQ(__gthread_sleep_until(&past), ETIMEDOUT);
      },
      set_calendar);
}
