// The end of a wait that may have to be resumed, or be longer than the kernel can count.
#pragma once

#include <errno.h>
#include <time.h>

#include "context.h"

namespace hinoki::runtime {

// One on the calendar also passes when that is set, and its owner then makes another.
class Deadline {
 public:
  Deadline(const timespec& time, bool is_steady) noexcept;
  explicit Deadline(const timespec& steady_time) noexcept;
  ~Deadline();
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;

  bool was_past_when_made() const { return tick_ == 0; }

  // Call these masked.
  bool has_passed() const noexcept;
  // For a wait in which 0 is the next tick.
  TMO timeout() const noexcept;
  static void calendar_was_set() noexcept;

 private:
  void aim_at(const timespec& time, const timespec& now) noexcept;

  int64_t tick_ = 0;
  unsigned calendar_settings_ = 0;
  bool is_steady_ = true;
};

// Calls `wait` with a Deadline until the time has really come, or it gives another result than
// ETIMEDOUT.
template <class Wait>
int wait_until(const timespec& time, bool is_steady, Wait wait) {
  while (true) {
    const Deadline deadline(time, is_steady);
    const int error = wait(deadline);
    if (error != ETIMEDOUT || is_steady || deadline.was_past_when_made()) return error;
  }
}

}  // namespace hinoki::runtime
