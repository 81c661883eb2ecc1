#pragma once

#include <memory>

#include "bench/tie.h"
#include "support/files.h"

namespace hinoki::bench {

/// Records the board's pins, and writes those that were used as a value change dump at the end.
std::unique_ptr<Tie> record_pins(simulator::Machine& machine, const fs::path& file);

}  // namespace hinoki::bench
