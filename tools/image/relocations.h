#pragma once

#include <cstdint>
#include <vector>

#include "image/elf_file.h"

namespace hinoki::image {

struct Reference {
  std::uint32_t from = 0;
  std::uint32_t to = 0;  ///< with the Thumb bit, where the image has it
  /// The symbol that it names, or only a section if the symbol was local to its source file.
  std::uint32_t symbol = 0;
  std::uint32_t symbol_size = 0;
  bool names_section = false;
  /// It stands for a distance into the thread-local variables, or for a number of the linker's.
  bool is_number = false;
};

/// Every reference between the loaded sections of a file that was linked with --emit-relocs.
std::vector<Reference> references(const ElfFile& elf);

}  // namespace hinoki::image
