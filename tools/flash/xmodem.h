#pragma once

#include <string_view>

#include "flash/stage.h"
#include "link/stream.h"

namespace hinoki::flash {

/// Sends `data` by XMODEM with 1024-byte blocks and plain checksums. The receiver's last words are
/// left in `link`. Returns false if it cancels, or keeps refusing a block.
[[nodiscard]] bool send_xmodem(link::Stream& link, std::string_view data, const Progress& progress);

}  // namespace hinoki::flash
