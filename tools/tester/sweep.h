// Finds races by running a case once for each place at which an interrupt could arrive.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_set>

#include "tester/suite.h"
#include "tester/sweep_coverage.h"

namespace hinoki::tester {

class RegionWalk;

struct SweepResult {
  CaseResult result;
  /// The first point at which the interrupt made the case fail.
  std::optional<std::uint64_t> failed_point{};
};

/// Is told how many of a case's points have been tried, and how many it has.
using SweepProgress = std::function<void(std::uint64_t done, std::uint64_t total)>;

class Sweeper {
 public:
  static bool has_marks(const Suite& suite);

  Sweeper(const Suite& suite, bool with_coverage);

  /// Runs the case undisturbed and, if it passes, at each point.
  SweepResult sweep(const Case& test, const SweepProgress& progress);

  /// Lines that give the totals of all sweeps.
  [[nodiscard]] std::string summary() const;

 private:
  struct Trial {
    bool passed;
    /// The CPU took the interrupt before the case returned.
    bool interrupted;
  };

  SweepResult try_each_point(const Case& test, const SweepProgress& progress);
  bool advance(RegionWalk& walk, const simulator::Limits& limits);
  Trial try_point(RegionWalk& walk, const simulator::Limits& limits);
  CaseResult explain(const Case& test, RegionWalk& walk, const simulator::Limits& limits) const;

  const Suite& suite_;
  std::uint64_t points_ = 0;
  std::uint64_t masked_points_ = 0;
  std::unordered_set<std::uint32_t> addresses_;
  std::optional<SweepCoverage> coverage_;
};

/// The board of a case, stopped at a point with the interrupt pending.
std::unique_ptr<runner::Target> board_at_point(const Suite& suite, const Case& test,
                                               std::uint64_t point);

}  // namespace hinoki::tester
