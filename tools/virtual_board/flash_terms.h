// The virtual boards speak of flash in the loaders' own terms.
#pragma once

#include "flash/bytes.h"
#include "flash/target.h"

namespace hinoki::virtual_board {

using flash::as_bytes;
using flash::as_text;
using flash::make_segment;
using flash::OpenOcdLoader;
using flash::Range;
using flash::SerialLoader;
using flash::sum_of;
using flash::Target;

}  // namespace hinoki::virtual_board
