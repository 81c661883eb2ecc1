#include "calendar.h"

#include <errno.h>
#include <hinoki/calendar.h>
#include <reent.h>
#include <sys/time.h>

#include "clock.h"
#include "deadline.h"
#include "task_end.h"

#pragma weak hinoki_real_time_clock_read
#pragma weak hinoki_real_time_clock_write

extern "C" {
int hinoki_own_gettimeofday(timeval* time, void* zone);
int hinoki_own_gettimeofday_r(_reent* state, timeval* time, void* zone);

// The second calls the first. An application may replace either.
[[gnu::weak, gnu::alias("hinoki_own_gettimeofday")]] int _gettimeofday(timeval*, void*);
[[gnu::weak, gnu::alias("hinoki_own_gettimeofday_r")]] int _gettimeofday_r(_reent*, timeval*,
                                                                           void*);
}

namespace hinoki::runtime {
namespace {

// In the year 2255. The nanoseconds of system_clock run out seven years later.
constexpr time_t latest_second = 9000000000;

timespec calendar_offset;
bool offset_is_known;
// The application's calendar may itself be built on clock_gettime.
bool is_asking_application[context_count];

bool is_replaced() {
  return _gettimeofday != hinoki_own_gettimeofday || _gettimeofday_r != hinoki_own_gettimeofday_r;
}

bool is_settable(const timespec& time) { return is_valid(time) && time.tv_sec <= latest_second; }

[[gnu::cold, gnu::noinline]] void start_from_real_time_clock() {
  timespec time{};
  const bool is_set = hinoki_real_time_clock_read(&time) && is_settable(time);
  const timespec offset = is_set ? time - uptime() : timespec{};
  const InterruptLock lock;
  if (!offset_is_known) calendar_offset = offset;
  offset_is_known = true;
}

timespec own_time() {
  if (hinoki_real_time_clock_read != nullptr && !offset_is_known) start_from_real_time_clock();
  timespec offset;
  {
    const InterruptLock lock;
    offset = calendar_offset;
  }
  // Read after the offset, so that the sum is never less than the time that was set.
  return uptime() + offset;
}

[[gnu::noinline]] int ask_application(timeval* time, void* zone) {
  enrol(EndStep::calendar,
        [](unsigned task, bool /*terminated*/) { is_asking_application[task] = false; });
  const RoutineHold hold;
  bool& is_asking = is_asking_application[context_index()];
  if (is_asking) return hinoki_own_gettimeofday(time, zone);
  is_asking = true;
  const int result = _gettimeofday_r(_REENT, time, zone);
  is_asking = false;
  return result;
}

int read_calendar(timeval* time, void* zone) {
  return is_replaced() ? ask_application(time, zone) : hinoki_own_gettimeofday(time, zone);
}

bool is_clock(clockid_t clock) { return clock == CLOCK_MONOTONIC || clock == CLOCK_REALTIME; }

[[gnu::noinline]] int refuse(int error) {
  errno = error;
  return -1;
}

}  // namespace

timespec calendar_time() noexcept {
  if (!is_replaced()) return own_time();
  timeval time{};
  ask_application(&time, nullptr);
  return {time.tv_sec, time.tv_usec * 1000};
}

extern "C" {

// newlib's forms of these two would call the application's calendar unguarded.
[[gnu::weak]] int gettimeofday(timeval* time, void* zone) { return read_calendar(time, zone); }

[[gnu::weak]] time_t time(time_t* result) {
  timeval now{};
  if (read_calendar(&now, nullptr) < 0) now.tv_sec = -1;
  if (result != nullptr) *result = now.tv_sec;
  return now.tv_sec;
}

[[gnu::weak]] int settimeofday(const timeval* time, const struct timezone* /*zone*/) {
  if (time == nullptr) return 0;
  if (time->tv_usec < 0 || time->tv_usec >= 1000000) return refuse(EINVAL);
  const timespec wanted = {time->tv_sec, time->tv_usec * 1000};
  if (!is_settable(wanted)) return refuse(EINVAL);
  if (is_replaced()) return refuse(EPERM);
  {
    const DispatchLock no_tasks;
    const timespec offset = wanted - uptime();
    const InterruptLock no_handlers;
    calendar_offset = offset;
    offset_is_known = true;
    Deadline::calendar_was_set();
  }
  if (hinoki_real_time_clock_write != nullptr) hinoki_real_time_clock_write(&wanted);
  return 0;
}

int clock_gettime(clockid_t clock, timespec* time) {
  if (!is_clock(clock)) return refuse(EINVAL);
  *time = clock == CLOCK_MONOTONIC ? uptime() : calendar_time();
  return 0;
}

[[gnu::weak]] int clock_settime(clockid_t clock, const timespec* time) {
  if (clock != CLOCK_REALTIME || !is_valid(*time)) return refuse(EINVAL);
  const timeval wanted = {time->tv_sec, time->tv_nsec / 1000};
  return settimeofday(&wanted, nullptr);
}

[[gnu::weak]] int clock_getres(clockid_t clock, timespec* resolution) {
  if (!is_clock(clock)) return refuse(EINVAL);
  if (resolution != nullptr) *resolution = {0, 1000};
  return 0;
}

}  // extern "C"
}  // namespace hinoki::runtime

int hinoki_own_gettimeofday(timeval* time, void* zone) {
  const timespec now = hinoki::runtime::own_time();
  if (time != nullptr) *time = {now.tv_sec, now.tv_nsec / 1000};
  if (zone != nullptr) *static_cast<struct timezone*>(zone) = {};
  return 0;
}

int hinoki_own_gettimeofday_r(_reent* /*state*/, timeval* time, void* zone) {
  return _gettimeofday(time, zone);
}
