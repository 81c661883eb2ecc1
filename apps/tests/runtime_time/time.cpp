// The calendar, and every timed wait with every kind of clock and deadline. One file, because its
// headers take longer to compile than its code.

#include <hinoki/calendar.h>
#include <sil.h>
#include <sys/time.h>

#include <chrono>
#include <cmath>
#include <condition_variable>
#include <future>
#include <mutex>
#include <semaphore>
#include <shared_mutex>
#include <thread>
#include <utility>

#include "../runtime_common/workers.h"

using namespace std::chrono_literals;
using std::chrono::duration;
using std::chrono::hours;
using std::chrono::steady_clock;
using std::chrono::system_clock;
using std::chrono::time_point;

namespace {

constexpr time_t battery_time = 1'700'000'000;
int battery_reads;
timespec battery_written;

void set_calendar(time_t seconds) {
  const timeval time = {seconds, 0};
  HINOKI_CHECK_EQ(settimeofday(&time, nullptr), 0);
}

// Runs at half speed, and its present lies before its epoch.
struct SlowClock {
  using duration = std::chrono::microseconds;
  using rep = duration::rep;
  using period = duration::period;
  using time_point = std::chrono::time_point<SlowClock>;
  static constexpr bool is_steady = true;

  static time_point now() {
    return time_point(std::chrono::floor<duration>(steady_clock::now().time_since_epoch()) / 2) -
           hours(1000);
  }
};

// What the waits wait for. SECOND keeps all of it back until it is woken.
struct Awaited {
  std::timed_mutex timed;
  std::recursive_timed_mutex recursive;
  std::shared_timed_mutex written, read;
  std::counting_semaphore<> tokens{0};
  std::promise<void> promise;
  std::future<void> future = promise.get_future();
  std::mutex mutex;
  std::condition_variable condition;
  std::condition_variable_any any;
  bool is_ready = false;
};

Awaited* awaited;

void keep_back() {
  const std::scoped_lock lock(awaited->timed, awaited->recursive, awaited->written);
  const std::shared_lock reading(awaited->read);
  slp_tsk();
  awaited->tokens.release();
  awaited->promise.set_value();
  const std::lock_guard guard(awaited->mutex);
  awaited->is_ready = true;
  awaited->condition.notify_all();
  awaited->any.notify_all();
}

enum Kind { timed, recursive, reader, writer, semaphore, future, condition, any, stoppable, kinds };

bool is_ready() { return awaited->is_ready; }

// These return whether what they waited for came.
template <class Time>
[[gnu::noinline]] bool wait_until(int kind, Time time) {
  Awaited& a = *awaited;
  if (kind == timed) return std::unique_lock(a.timed, time).owns_lock();
  if (kind == recursive) return std::unique_lock(a.recursive, time).owns_lock();
  if (kind == reader) return std::shared_lock(a.written, time).owns_lock();
  if (kind == writer) return std::unique_lock(a.read, time).owns_lock();
  if (kind == semaphore) return a.tokens.try_acquire_until(time);
  if (kind == future) return a.future.wait_until(time) == std::future_status::ready;
  std::unique_lock lock(a.mutex);
  if (kind == condition) return a.condition.wait_until(lock, time, is_ready);
  if (kind == any) return a.any.wait_until(lock, time, is_ready);
  return a.any.wait_until(lock, std::stop_token(), time, is_ready);
}

template <class Time>
[[gnu::noinline]] bool wait_for(int kind, Time time) {
  Awaited& a = *awaited;
  if (kind == timed) return std::unique_lock(a.timed, time).owns_lock();
  if (kind == recursive) return std::unique_lock(a.recursive, time).owns_lock();
  if (kind == reader) return std::shared_lock(a.written, time).owns_lock();
  if (kind == writer) return std::unique_lock(a.read, time).owns_lock();
  if (kind == semaphore) return a.tokens.try_acquire_for(time);
  if (kind == future) return a.future.wait_for(time) == std::future_status::ready;
  std::unique_lock lock(a.mutex);
  if (kind == condition) return a.condition.wait_for(lock, time, is_ready);
  if (kind == any) return a.any.wait_for(lock, time, is_ready);
  return a.any.wait_for(lock, std::stop_token(), time, is_ready);
}

using Wait = bool (*)(int kind);

// Gives a bit for each kind of wait that ends otherwise than stated. `action` runs in a handler,
// 10 ms into the wait. The wait may take 15 ms more than `least`, for the H8's arithmetic.
unsigned failures(Wait wait, bool result, std::chrono::milliseconds least, Job action = nullptr) {
  unsigned failed = 0;
  for (int kind = 0; kind < kinds; ++kind) {
    Awaited fresh;
    awaited = &fresh;
    set_calendar(battery_time);
    start(SECOND, keep_back);
    const steady_clock::time_point begun = steady_clock::now();
    alarm_job = action;
    if (action != nullptr) sta_alm(ALARM, 10);
    const bool came = wait(kind);
    const auto taken = steady_clock::now() - begun;
    if (came != result || taken < least || taken > least + 15ms) failed |= 1U << kind;
    stp_alm(ALARM);
    wup_tsk(SECOND);
    await_end(SECOND);
  }
  return failed;
}

unsigned failures_to_last(Wait wait) {
  return failures(wait, true, 10ms, [] { iwup_tsk(SECOND); });
}

unsigned failures_to_poll(Wait wait) { return failures(wait, false, 0ms); }

using Real = duration<double>;
using Thirds = duration<unsigned long long, std::ratio<1, 3000>>;
using SteadyHours = time_point<steady_clock, hours>;

}  // namespace

bool hinoki_real_time_clock_read(timespec* time) {
  ++battery_reads;
  *time = {battery_time, 0};
  return true;
}

void hinoki_real_time_clock_write(const timespec* time) { battery_written = *time; }

HINOKI_TEST(the_calendar_starts_from_the_real_time_clock_and_sets_it) {
  HINOKI_CHECK_EQ(time(nullptr), battery_time);
  HINOKI_CHECK_EQ(system_clock::to_time_t(system_clock::now()), battery_time);
  HINOKI_CHECK_EQ(battery_reads, 1);
  set_calendar(5);
  HINOKI_CHECK_EQ(battery_written.tv_sec, 5);
}

HINOKI_TEST(every_way_to_read_the_calendar_agrees) {
  const steady_clock::time_point before = steady_clock::now();
  const timespec wanted = {4'200'000'000, 990'000'000};  // beyond 32 bits with a sign
  HINOKI_CHECK_EQ(clock_settime(CLOCK_REALTIME, &wanted), 0);
  HINOKI_CHECK_EQ(time(nullptr), wanted.tv_sec);
  dly_tsk(10);
  timeval day{};
  timespec fine{};
  HINOKI_CHECK(gettimeofday(&day, nullptr) == 0 && clock_gettime(CLOCK_REALTIME, &fine) == 0);
  HINOKI_CHECK_EQ(day.tv_sec, wanted.tv_sec + 1);
  HINOKI_CHECK_EQ(fine.tv_sec, wanted.tv_sec + 1);
  HINOKI_CHECK_EQ(system_clock::to_time_t(system_clock::now()), wanted.tv_sec + 1);
  const auto taken = steady_clock::now() - before;
  HINOKI_CHECK(taken >= 10ms && taken < 30ms);
  HINOKI_CHECK(clock_getres(CLOCK_REALTIME, &fine) == 0 && fine.tv_nsec == 1000);
}

HINOKI_TEST(a_time_that_the_calendar_cannot_hold_is_refused) {
  set_calendar(battery_time);
  for (const timespec& wrong :
       {timespec{-1, 0}, timespec{0, -1}, timespec{0, 1'000'000'000}, timespec{INT64_MAX, 0}}) {
    errno = 0;
    HINOKI_CHECK(clock_settime(CLOCK_REALTIME, &wrong) == -1 && errno == EINVAL);
  }
  const timespec right = {1, 0};
  HINOKI_CHECK_EQ(clock_settime(CLOCK_MONOTONIC, &right), -1);
  HINOKI_CHECK_EQ(time(nullptr), battery_time);
}

HINOKI_TEST(no_clock_steps_back_under_a_long_lock) {
  SYSUTIM fine = 0;
  steady_clock::time_point steady;
  system_clock::time_point calendar;
  int backward_steps = 0;
  const auto look = [&] {
    SYSUTIM next = 0;
    vxget_tim(&next);
    backward_steps += std::exchange(fine, next) > next ? 1 : 0;
    const auto earlier = std::pair(steady, calendar);
    steady = steady_clock::now();
    calendar = system_clock::now();
    backward_steps += steady < earlier.first || calendar < earlier.second ? 1 : 0;
  };
  for (int steps = 10; steps < 40; ++steps) {
    loc_cpu();
    for (int i = 0; i < steps; ++i) {
      sil_dly_nse(100'000);
      look();
    }
    unl_cpu();
    look();
  }
  HINOKI_CHECK_EQ(backward_steps, 0);
}

HINOKI_TEST(the_latest_deadline_never_comes) {
  const Wait waits[] = {
      [](int kind) { return wait_until(kind, steady_clock::time_point::max()); },
      [](int kind) { return wait_until(kind, system_clock::time_point::max()); },
      [](int kind) { return wait_until(kind, SlowClock::time_point::max()); },
      [](int kind) { return wait_until(kind, SteadyHours::max()); },
      [](int kind) { return wait_for(kind, steady_clock::duration::max()); },
      [](int kind) { return wait_for(kind, hours::max()); },
      [](int kind) { return wait_for(kind, Thirds::max()); },
      [](int kind) { return wait_for(kind, Real::max()); },
      [](int kind) { return wait_for(kind, Real(INFINITY)); },
  };
  for (const Wait wait : waits) HINOKI_CHECK_EQ(failures_to_last(wait), 0);
}

HINOKI_TEST(the_earliest_deadline_has_passed) {
  const Wait waits[] = {
      [](int kind) { return wait_until(kind, steady_clock::time_point::min()); },
      [](int kind) { return wait_until(kind, system_clock::time_point::min()); },
      [](int kind) { return wait_until(kind, SlowClock::time_point::min()); },
      [](int kind) { return wait_until(kind, SteadyHours::min()); },
      [](int kind) { return wait_for(kind, steady_clock::duration::min()); },
      [](int kind) { return wait_for(kind, hours::min()); },
      [](int kind) { return wait_for(kind, Thirds::zero()); },
      [](int kind) { return wait_for(kind, Real::min()); },
      [](int kind) { return wait_for(kind, Real(NAN)); },
  };
  for (const Wait wait : waits) HINOKI_CHECK_EQ(failures_to_poll(wait), 0);
}

HINOKI_TEST(a_wait_lasts_as_long_as_its_own_clock_and_unit_say) {
  const Wait waits[] = {
      [](int kind) { return wait_until(kind, steady_clock::now() + 20ms); },
      [](int kind) { return wait_until(kind, system_clock::now() + 20ms); },
      [](int kind) { return wait_until(kind, SlowClock::now() + 10001us); },
      [](int kind) { return wait_for(kind, Thirds(60)); },
      [](int kind) { return wait_for(kind, Real(0.02)); },
      [](int /*kind*/) { return std::this_thread::sleep_until(SlowClock::now() + 10001us), false; },
      [](int /*kind*/) { return std::this_thread::sleep_for(Real(0.02)), false; },
  };
  for (const Wait wait : waits) HINOKI_CHECK_EQ(failures(wait, false, 20ms), 0);
}

HINOKI_TEST(setting_the_calendar_moves_no_steady_wait) {
  const Wait waits[] = {
      [](int kind) { return wait_until(kind, steady_clock::now() + 30ms); },
      [](int kind) { return wait_for(kind, steady_clock::duration(30ms)); },
      [](int /*kind*/) {
        std::unique_lock lock(awaited->mutex);
        return awaited->condition.wait_for(lock, 30ms) == std::cv_status::no_timeout;
      },
  };
  for (const Wait wait : waits) {
    HINOKI_CHECK_EQ(failures(wait, false, 30ms, [] { set_calendar(battery_time + 3600); }), 0);
    HINOKI_CHECK_EQ(failures(wait, false, 30ms, [] { set_calendar(0); }), 0);
  }
}

HINOKI_TEST(a_wait_for_the_calendar_follows_it) {
  constexpr Job forward = [] { set_calendar(battery_time + 7200); };
  constexpr Job back = [] { set_calendar(battery_time); };
  const Wait hour = [](int kind) { return wait_until(kind, system_clock::now() + 1h); };
  const Wait moment = [](int kind) { return wait_until(kind, system_clock::now() + 30ms); };
  const Wait sleep = [](int /*kind*/) {
    return std::this_thread::sleep_until(system_clock::now() + 1h), false;
  };
  HINOKI_CHECK_EQ(failures(hour, false, 10ms, forward), 0);
  HINOKI_CHECK_EQ(failures(sleep, false, 10ms, forward), 0);
  HINOKI_CHECK_EQ(failures(moment, false, 40ms, back), 0);
}

HINOKI_TEST(the_longest_sleeps_do_not_end) {
  for (const Job job : {+[] { std::this_thread::sleep_for(hours::max()); },
                        +[] { std::this_thread::sleep_for(Real::max()); },
                        +[] { std::this_thread::sleep_until(SteadyHours::max()); },
                        +[] { std::this_thread::sleep_until(SlowClock::time_point::max()); }}) {
    start(FIRST, job);
    rel_wai(FIRST);
    dly_tsk(5);
    HINOKI_CHECK_EQ(ter_tsk(FIRST), E_OK);
  }
}

HINOKI_TEST(a_task_that_polls_a_condition_lets_the_notifier_have_the_mutex) {
  const Wait poll = [](int /*kind*/) {
    std::unique_lock lock(awaited->mutex);
    for (const SYSTIM begun = now(); now() - begun < 50;) {
      if (awaited->condition.wait_for(lock, 0ms, is_ready)) return true;
    }
    return false;
  };
  HINOKI_CHECK_EQ(failures_to_last(poll), 0);
}

HINOKI_TEST(a_waiter_that_loses_a_token_to_another_waits_on) {
  static std::counting_semaphore<> tokens(0);
  const Job take = [] { HINOKI_CHECK(tokens.try_acquire_until(system_clock::now() + 1s)); };
  start(FIRST, take);
  start(SECOND, take);
  tokens.release();
  HINOKI_CHECK(is_dormant(FIRST) && !is_dormant(SECOND));
  tokens.release();
  HINOKI_CHECK(is_dormant(SECOND));
}
