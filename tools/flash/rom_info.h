// T-Monitor's "ROM info": the words at the start of its settings that say what it runs at a reset.
#pragma once

#include <cstddef>

namespace hinoki::flash::rom_info {

/// The program to start, if no disk boots.
constexpr std::size_t entry = 0x00;
/// A routine that the monitor calls at every reset, even one that stays in the monitor.
constexpr std::size_t reset_routine = 0x14;
/// The ROM disk, which boots before `entry`. A type or block size of 0 means that there is none.
constexpr std::size_t disk_type = 0x40;
constexpr std::size_t disk_block_size = 0x44;
constexpr std::size_t disk_start = 0x48;
constexpr std::size_t disk_end = 0x4c;
constexpr std::size_t size = 0x80;

}  // namespace hinoki::flash::rom_info
