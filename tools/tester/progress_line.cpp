#include "tester/progress_line.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "support/status.h"

namespace hinoki::tester {

std::string describe_progress(std::uint64_t done, std::uint64_t total, const std::string& unit,
                              std::chrono::duration<double> taken) {
  const double left = taken.count() * static_cast<double>(total - done) / static_cast<double>(done);
  const bool in_minutes = left > 120;
  return fmt::format("{} of {} {} ({}%), about {:.0f} {} left", done, total, unit,
                     100 * done / total, std::ceil(in_minutes ? left / 60 : left),
                     in_minutes ? "min" : "s");
}

ProgressLine::ProgressLine(std::string verb, std::string subject, std::string unit)
    : verb_(std::move(verb)), subject_(std::move(subject)), unit_(std::move(unit)) {}

void ProgressLine::show(std::uint64_t done, std::uint64_t total) {
  static const bool redraws = on_terminal();
  const Clock::time_point now = Clock::now();
  if (now - shown_ < std::chrono::milliseconds(redraws ? 200 : 10'000)) return;
  shown_ = now;
  (redraws ? progress : status)(
      verb_, subject_ + ": " + describe_progress(done, total, unit_, now - started_));
}

}  // namespace hinoki::tester
