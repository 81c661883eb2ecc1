#pragma once

#include <string>
#include <vector>

#include "support/files.h"

namespace hinoki::unwind {

/// Runs the command, which links `program`, and then writes the unwind table into the room that
/// the linker script has left for it. The script can only estimate that room; if it is too small,
/// or too large for the memory, the command is run again for the exact size. `exact` does without
/// the estimate. Returns the command's exit status.
int link_with_table(const std::vector<std::string>& command, const fs::path& program, bool exact);

}  // namespace hinoki::unwind
