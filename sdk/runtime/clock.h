// Time since the kernel started. Neither set_tim nor settimeofday moves it.
#pragma once

#include <stdint.h>
#include <time.h>

namespace hinoki::runtime {

constexpr int32_t nanoseconds_per_second = 1000000000;
// The furthest that one of the kernel's timeouts is armed.
constexpr int32_t longest_step = 1 << 30;

int64_t uptime_ticks() noexcept;
// In whole microseconds.
timespec uptime() noexcept;

timespec operator+(const timespec& left, const timespec& right) noexcept;
timespec operator-(const timespec& left, const timespec& right) noexcept;

inline bool is_positive(const timespec& time) {
  return time.tv_sec > 0 || (time.tv_sec == 0 && time.tv_nsec > 0);
}

inline bool is_valid(const timespec& time) {
  return time.tv_sec >= 0 && time.tv_nsec >= 0 && time.tv_nsec < nanoseconds_per_second;
}

}  // namespace hinoki::runtime
