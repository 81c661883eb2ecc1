#include "stack/landing_pads.h"

namespace hinoki::stack {

std::optional<LandingPads::Pad> LandingPads::of_call(Address next) const {
  const Address call = next - 1;
  const unwind::Function* const function = unwind::function_at(functions_, call);
  const unwind::CallSite* const site = function != nullptr ? function->site_at(call) : nullptr;
  if (site == nullptr || site->pad == 0) return std::nullopt;
  const std::optional<unwind::Step> step = function->step_at(call);
  const std::optional<unwind::Step> at_pad = function->step_at(site->pad);
  if (!step || !at_pad) return Pad{site->pad, 0};
  // A site may include a call that cannot throw, for which GCC leaves the size of the arguments
  // stale.
  const bool counts_from_sp = step->base == stack_pointer_ && at_pad->base == stack_pointer_;
  return Pad{site->pad,
             counts_from_sp ? step->top - at_pad->top : static_cast<int>(step->arguments_size)};
}

}  // namespace hinoki::stack
