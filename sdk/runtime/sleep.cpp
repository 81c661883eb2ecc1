#include "sleep.h"

#include <sil.h>
#include <unistd.h>

#include "clock.h"

namespace hinoki::runtime {

int sleep_until(const Deadline& deadline) noexcept {
  kernel::Condition nothing{};
  const kernel::CriticalSection section;
  while (!deadline.has_passed()) {
    if (nothing.wait(deadline.timeout()) == E_RLWAI) return EINTR;
  }
  return ETIMEDOUT;
}

void spin(const timespec& duration) noexcept {
  constexpr int32_t step = 1000000;
  for (timespec left = duration; is_positive(left); left = left - timespec{0, step}) {
    sil_dly_nse(left.tv_sec == 0 && left.tv_nsec < step ? left.tv_nsec : step);
  }
}

extern "C" {

int nanosleep(const timespec* duration, timespec* remaining) {
  if (!is_valid(*duration)) {
    errno = EINVAL;
    return -1;
  }
  if (!may_wait()) {
    spin(*duration);
    return 0;
  }
  constexpr time_t longest = INT64_MAX / 2;
  const timespec end = uptime() + (duration->tv_sec < longest ? *duration : timespec{longest, 0});
  if (sleep_until(Deadline(end)) == ETIMEDOUT) return 0;

  const timespec left = end - uptime();
  if (left.tv_sec < 0) return 0;
  if (remaining != nullptr) *remaining = left;
  errno = EINTR;
  return -1;
}

[[gnu::weak]] int usleep(useconds_t microseconds) {
  const timespec duration = {microseconds / 1000000,
                             static_cast<int32_t>(microseconds % 1000000 * 1000)};
  return nanosleep(&duration, nullptr);
}

}  // extern "C"
}  // namespace hinoki::runtime
