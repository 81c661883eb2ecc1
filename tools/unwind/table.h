#pragma once

#include <string>

#include "image/elf_file.h"

namespace hinoki::unwind {

/// The bytes of the table that the runtime's unwinder reads, for this address. It says, for each
/// call in the program, what an exception from that call does. The runtime's unwind_table.h
/// describes it. Throws Error.
std::string make_table(const image::ElfFile& elf, std::uint32_t address);

}  // namespace hinoki::unwind
