#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "runner/simulator_target.h"
#include "tester/suite.h"

namespace hinoki::tester {

/// Takes a simulated board through one case, stopping at each point of its marked regions: before
/// each instruction that is not in a delay slot. The case must pass when it is left alone.
class RegionWalk {
 public:
  RegionWalk(const Suite& suite, const Case& test);

  /// Goes to the next point. False once the case has returned.
  bool advance();
  /// Counts from 1, through all regions.
  [[nodiscard]] std::uint64_t point() const { return point_; }
  /// The same for the regions.
  [[nodiscard]] std::uint64_t region() const { return region_; }
  /// The DEF_INH number that this region has chosen in place of the tick.
  [[nodiscard]] std::optional<unsigned> chosen_interrupt() const { return interrupt_; }

  /// Makes the region's interrupt pending.
  void interrupt();
  /// The machine has breakpoints where the case returns or is skipped, a check fails and the
  /// program ends.
  [[nodiscard]] bool has_returned(const simulator::Stop& stop) const;
  /// Runs a case that has returned to the program's end, silently. True if all goes well.
  bool shuts_down_well(const simulator::Limits& limits);

  [[nodiscard]] runner::SimulatorTarget& target() const { return *target_; }
  /// Removes the walk's breakpoints, and ends the walk.
  std::unique_ptr<runner::Target> release();

 private:
  bool enter_region();

  std::unique_ptr<runner::SimulatorTarget> target_;
  simulator::Machine& machine_;
  std::uint32_t begin_;
  std::uint32_t end_;
  std::uint32_t flag_;
  std::uint32_t quiet_;
  std::uint32_t returned_;
  std::uint32_t halt_;
  std::vector<std::uint32_t> endings_;
  bool in_region_ = false;
  std::optional<unsigned> interrupt_;
  std::uint64_t point_ = 0;
  std::uint64_t region_ = 0;
};

}  // namespace hinoki::tester
