#include "deadline.h"

#include "calendar.h"
#include "clock.h"
#include "library_wait.h"

namespace hinoki::runtime {
namespace {

constexpr int64_t never = INT64_MAX;
constexpr time_t furthest_second = never / 4000;

unsigned calendar_settings;
// For a task that waits for the calendar: calendar_settings + 1 when it made its deadline. Else 0.
unsigned calendar_waits[context_count];
// The tick does the waking, so that the calendar can be set in any context.
kernel::Timeout calendar_notice;

void wake_calendar_waiters(kernel::Timeout& /*notice*/) {
  for (unsigned index = 0; index < system_context; ++index) {
    kernel::Task& task = hinoki_tasks[index];
    const bool is_outdated =
        calendar_waits[index] != 0 && calendar_waits[index] <= calendar_settings;
    if (is_outdated && is_in_library_wait(task)) kernel::abort_wait(task, E_TMOUT);
    if (is_outdated) calendar_waits[index] = 0;
    kernel::admit_interrupts();
  }
  kernel::reschedule<kernel::Caller::handler>();
}

}  // namespace

Deadline::Deadline(const timespec& steady_time) noexcept { aim_at(steady_time, uptime()); }

Deadline::Deadline(const timespec& time, bool is_steady) noexcept
    : calendar_settings_(calendar_settings), is_steady_(is_steady) {
  if (is_steady || time.tv_sec < -furthest_second || time.tv_sec > furthest_second) {
    aim_at(time, uptime());
  } else {
    const timespec left = time - calendar_time();
    const timespec now = uptime();
    aim_at(now + left, now);
  }
}

Deadline::~Deadline() {
  if (!is_steady_) calendar_waits[context_index()] = 0;
}

void Deadline::aim_at(const timespec& time, const timespec& now) noexcept {
  // A time that has come, even within this tick, needs no wait.
  if (time.tv_sec < 0 || !is_positive(time - now)) return;
  tick_ = time.tv_sec > furthest_second
              ? never
              : time.tv_sec * int64_t{1000} + (time.tv_nsec + 999999) / 1000000;
}

bool Deadline::has_passed() const noexcept {
  return tick_ <= uptime_ticks() || (!is_steady_ && calendar_settings_ != calendar_settings);
}

TMO Deadline::timeout() const noexcept {
  if (!is_steady_) calendar_waits[running_task()] = calendar_settings_ + 1;
  if (tick_ == never) return TMO_FEVR;
  const int64_t left = tick_ - uptime_ticks() - 1;
  return left < longest_step ? static_cast<TMO>(left) : longest_step;
}

void Deadline::calendar_was_set() noexcept {
  ++calendar_settings;
  calendar_notice.expire = wake_calendar_waiters;
  if (kernel::is_running() && !calendar_notice.armed()) calendar_notice.arm_after(0);
}

}  // namespace hinoki::runtime
