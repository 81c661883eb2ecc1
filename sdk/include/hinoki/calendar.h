// What lets a real-time clock stand behind the calendar, which time, gettimeofday and
// std::chrono::system_clock read, and which settimeofday and clock_settime set.
//
// A board package or an app defines these two functions; nothing else should call them. Each runs
// in the context of whoever uses the calendar, which may be start-up or a handler. So a clock that
// only a task can reach, such as one on an I2C bus, is better read by a task that then calls
// settimeofday.
#pragma once

#include <stdbool.h>
#include <time.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Gives the time since 1970 in UTC, or returns false if the clock has never been set. It is called
/// when the calendar is first read, unless that has been set before. From then on the tick counts.
bool hinoki_real_time_clock_read(struct timespec* time);

/// Stores the time to which the calendar has just been set.
void hinoki_real_time_clock_write(const struct timespec* time);

#ifdef __cplusplus
}
#endif
