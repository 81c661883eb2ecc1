// For a CPU that cannot single-step, the host works out where a step leads.
#pragma once

#include <cstdint>
#include <vector>

#include "runner/target.h"

namespace hinoki::gdb {

struct StepPlan {
  /// Where the instruction may go next. Empty if the plan has already had its effect.
  std::vector<std::uint32_t> destinations;
  /// The bits to set in the status register during the step, so that no interrupt comes first.
  std::uint32_t mask = 0;
  /// The instruction loads the status register, which then needs no repair.
  bool replaces_status = false;
};

/// An instruction that uses the interrupt mask would see ours, so it is carried out on `registers`
/// instead. Throws Error for a step after which the CPU could not trap.
StepPlan plan_step(runner::Target& target, runner::Registers& registers);

}  // namespace hinoki::gdb
