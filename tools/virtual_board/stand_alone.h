#pragma once

#include "runner/runner.h"
#include "virtual_board/virtual_board.h"

namespace hinoki::virtual_board {

/// Prints a virtual board's port and adapter, and keeps it running while standard input works its
/// switches. Returns the exit status.
int serve_virtual_board(const Target& target, const runner::Emulation& emulation,
                        const VirtualOptions& options, runner::Timeout timeout);

}  // namespace hinoki::virtual_board
