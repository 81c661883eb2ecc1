// What is done with a board's memory, whichever loader reaches it.
#pragma once

#include <cstdint>
#include <filesystem>

#include "flash/memory.h"

namespace hinoki::flash {

/// Writes and verifies an image that read_image() has accepted, and saves nothing.
void install(Memory& memory, const Target& target, const image::Image& image);

/// The same for an image in the flash beside a monitor, which may hold the maker's system. What it
/// would erase is first saved in `backup`, a new file, unless all of that is blank. With
/// `autostart`, the monitor will start the image after a reset.
void install_with_backup(Memory& memory, const Target& target, const image::Image& image,
                         const std::filesystem::path& backup, bool autostart);

/// Throws Error unless the file is a backup of whole sectors of this board, outside the monitor.
image::Image read_backup(const Target& target, const std::filesystem::path& file);
void restore(Memory& memory, const Target& target, const image::Image& backup);

}  // namespace hinoki::flash
