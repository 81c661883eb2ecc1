#pragma once

#include <algorithm>
#include <chrono>

#include "runner/simulator_target.h"

namespace hinoki::virtual_board {

/// Runs a simulated board a millisecond at a time, between the services of its cables.
class Slices {
 public:
  explicit Slices(runner::Pace pace) : pace_(pace) {}

  [[nodiscard]] bool is_due() const { return link::Clock::now() >= next_; }
  [[nodiscard]] link::Duration time_left() const { return link::time_left(next_); }

  simulator::Stop run(runner::SimulatorTarget& target) {
    constexpr std::chrono::milliseconds slice{1};
    constexpr std::chrono::milliseconds greatest_lag{50};
    const std::size_t backlog = target.console_backlog();
    simulator::Stop stop = target.bench().run(slice);
    // A program that is taking input runs at full speed, so that a download is quick.
    const auto now = link::Clock::now();
    const bool hurry = (pace_ != runner::Pace::wall_clock && !target.bench().is_live()) ||
                       target.console_backlog() < backlog;
    next_ = hurry ? now : std::max(next_, now - greatest_lag) + slice;
    return stop;
  }

 private:
  runner::Pace pace_;
  link::Clock::time_point next_;
};

}  // namespace hinoki::virtual_board
