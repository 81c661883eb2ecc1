#pragma once

#include "flash/target.h"
#include "image/image.h"
#include "link/stream.h"

namespace hinoki::flash {

/// The rate at which a chip in boot mode first listens.
inline constexpr unsigned boot_mode_baud = 9600;

/// Erases the whole of an H8 that has just been reset in boot mode, writes the image and reads it
/// back. Changes the port's rate.
void program_by_boot_mode(link::SerialPort& port, const Target& target, const image::Image& image);

}  // namespace hinoki::flash
