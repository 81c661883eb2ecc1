#pragma once

#include "link/stream.h"
#include "runner/runner.h"

namespace hinoki::runner {

/// Connects a board's console to the standard streams, and adds a backtrace to each report. `elf`
/// is read anew for each, and need not exist. Input obeys the board's XOFF and XON.
/// Returns only after the timeout, with 124.
int monitor_console(link::Stream& port, unsigned baud, const std::filesystem::path& elf,
                    Timeout timeout);

}  // namespace hinoki::runner
