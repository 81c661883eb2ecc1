// Lets GDB print a thread_local. GDB asks a server for such a variable's address only on a system
// with a dynamic linker, so the debug information is rewritten to read the address from a window of
// memory that no board has. The server answers there, for the thread that GDB has selected.
#pragma once

#include <cstdint>
#include <optional>

#include "image/elf_file.h"
#include "runner/target.h"

namespace hinoki::gdb {

/// Rewrites the locations in place. The image, and the file's date, stay as they are.
void redirect_thread_locals(const std::filesystem::path& file);

/// Whether GDB's read of `address` asks for a variable's place.
bool is_thread_local_request(std::uint32_t address);

/// That place, for the task with this ID; any other number means the handlers' copy.
std::uint32_t thread_local_address(runner::Target& target, const image::ElfFile& elf,
                                   std::uint32_t request, int task);

}  // namespace hinoki::gdb
