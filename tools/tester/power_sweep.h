// Runs a case once for each way in which the power can fail in a write to storage.
#pragma once

#include "tester/sweep.h"

namespace hinoki::tester {

/// Whether any case has a HINOKI_SWEEP_POWER.
bool has_power_marks(const Suite& suite);

/// For a case that passes when it is left alone. Gives nothing if it does not come to such a mark.
std::optional<CaseResult> sweep_power(const Suite& suite, const Case& test,
                                      const SweepProgress& progress);

}  // namespace hinoki::tester
