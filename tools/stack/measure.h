#pragma once

#include "runner/runner.h"
#include "stack/verdicts.h"

namespace hinoki::stack {

/// Runs the app without hardware, to its end or for `seconds`, and adds to `analysis` what each
/// stack used and anything that contradicts a bound. The console goes to standard error.
void measure(const builder::Result& built, const runner::Emulation& emulation, double seconds,
             Analysis& analysis);

}  // namespace hinoki::stack
