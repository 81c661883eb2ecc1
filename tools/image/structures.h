#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "image/elf_file.h"

namespace hinoki::image {

struct Structure {
  std::uint32_t size = 0;
  /// Of its own data members, by name.
  std::map<std::string, std::uint32_t> offsets;
  /// Of an enumeration, by name.
  std::map<std::string, std::uint32_t> enumerators;
};

/// Looks up a class or an enumeration such as "hinoki::kernel::Task" in the debug information.
std::optional<Structure> find_structure(const ElfFile& elf, std::string_view name);

/// The DWARF expression of each variable that has only one. They lie in libelf's copy of the file.
std::vector<std::span<const std::uint8_t>> variable_locations(const ElfFile& elf);

}  // namespace hinoki::image
