// Sections that a program has named and no linker script has placed. The linker puts those beside
// their like, where start-up would neither copy nor clear them. So the first link finds them, and a
// second one is given their list.
#pragma once

#include "image/elf_file.h"
#include "project/board.h"

namespace hinoki::builder {

inline constexpr const char* named_sections_file = "gen/hinoki_sections.ld";

/// The text of that list, for bsp/common/data.ld. Empty if there are none.
std::string list_named_sections(const image::ElfFile& elf, std::string_view map);

/// Fails, naming it, on a section that would not hold at run time what the program expects.
void check_sections(const image::ElfFile& elf, std::string_view map, const project::Board& board);

}  // namespace hinoki::builder
