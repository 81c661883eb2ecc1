#include "clock.h"

#include <sys/times.h>

#include "context.h"
#include "services/devices.h"

namespace hinoki::runtime {
namespace {

uint64_t ticks_counted;
uint64_t latest_microseconds;
kernel::Timeout count_refresh;

uint64_t uptime_microseconds() {
  uint32_t part = 0;
  uint64_t ticks = 0;
  {
    const InterruptLock lock;
    ticks = uptime_ticks();
    if (kernel::is_running()) part = board::tick_microseconds();
  }
  const uint64_t now = ticks * 1000 + part;
  // The timer runs ahead of the count while the tick is held up, and falls behind in its handler.
  const InterruptLock lock;
  if (now > latest_microseconds) latest_microseconds = now;
  return latest_microseconds;
}

timespec normalized(time_t seconds, int32_t nanoseconds) {
  if (nanoseconds < 0) return {seconds - 1, nanoseconds + nanoseconds_per_second};
  if (nanoseconds < nanoseconds_per_second) return {seconds, nanoseconds};
  return {seconds + 1, nanoseconds - nanoseconds_per_second};
}

}  // namespace

// Extends the kernel's 32-bit count, and so must be called at least once each time that wraps.
int64_t uptime_ticks() noexcept {
  const InterruptLock lock;
  ticks_counted +=
      static_cast<uint32_t>(hinoki_kernel.ticks - HINOKI_INITIAL_TICKS - ticks_counted);
  if (!count_refresh.armed() && kernel::is_running()) {
    count_refresh.expire = [](kernel::Timeout& /*unused*/) { uptime_ticks(); };
    count_refresh.arm_after(longest_step);
  }
  return static_cast<int64_t>(ticks_counted);
}

timespec uptime() noexcept {
  const uint64_t microseconds = uptime_microseconds();
  const uint64_t seconds = microseconds / 1000000;
  const auto rest = static_cast<uint32_t>(microseconds) - static_cast<uint32_t>(seconds) * 1000000;
  return {static_cast<time_t>(seconds), static_cast<int32_t>(rest * 1000)};
}

timespec operator+(const timespec& left, const timespec& right) noexcept {
  return normalized(left.tv_sec + right.tv_sec, left.tv_nsec + right.tv_nsec);
}

timespec operator-(const timespec& left, const timespec& right) noexcept {
  return normalized(left.tv_sec - right.tv_sec, left.tv_nsec - right.tv_nsec);
}

extern "C" [[gnu::weak]] clock_t _times(tms* times) {
  const auto now = static_cast<clock_t>(uptime_ticks() * CLOCKS_PER_SEC / 1000);
  if (times != nullptr) *times = {now, 0, 0, 0};
  return now;
}

}  // namespace hinoki::runtime
