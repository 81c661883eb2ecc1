#include "image/structures.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

namespace hinoki::image {
namespace {

Structure layout_of(Dwarf_Die* type) {
  Structure structure;
  structure.size = static_cast<std::uint32_t>(dwarf_bytesize(type));
  Dwarf_Die member;
  for (int end = dwarf_child(type, &member); end == 0; end = dwarf_siblingof(&member, &member)) {
    const char* const name = dwarf_diename(&member);
    if (name == nullptr) continue;
    const bool is_enumerator = dwarf_tag(&member) == DW_TAG_enumerator;
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    const unsigned code = is_enumerator ? DW_AT_const_value : DW_AT_data_member_location;
    if (dwarf_formudata(dwarf_attr(&member, code, &attribute), &number) != 0) continue;
    (is_enumerator ? structure.enumerators : structure.offsets)[name] = number;
  }
  return structure;
}

std::optional<Structure> find_in_scope(Dwarf_Die* scope, std::string_view name) {
  const std::string_view first = name.substr(0, name.find("::"));
  Dwarf_Die child;
  for (int end = dwarf_child(scope, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    const char* const child_name = dwarf_diename(&child);
    if (child_name == nullptr || first != child_name) continue;
    if (first != name) {
      if (auto found = find_in_scope(&child, name.substr(first.size() + 2))) return found;
    } else if (dwarf_bytesize(&child) > 0) {
      return layout_of(&child);
    }
  }
  return std::nullopt;
}

void gather_locations(Dwarf_Die* scope, std::vector<std::span<const std::uint8_t>>& found) {
  Dwarf_Die child;
  for (int end = dwarf_child(scope, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    Dwarf_Attribute attribute;
    Dwarf_Block block;
    if (dwarf_tag(&child) != DW_TAG_variable) {
      gather_locations(&child, found);
    } else if (dwarf_formblock(dwarf_attr(&child, DW_AT_location, &attribute), &block) == 0) {
      found.emplace_back(block.data, block.length);
    }
  }
}

}  // namespace

std::vector<std::span<const std::uint8_t>> variable_locations(const ElfFile& elf) {
  std::vector<std::span<const std::uint8_t>> found;
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(elf.dwarf(), next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
    gather_locations(&unit, found);
  }
  return found;
}

std::optional<Structure> find_structure(const ElfFile& elf, std::string_view name) {
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(elf.dwarf(), next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
    if (auto found = find_in_scope(&unit, name)) return found;
  }
  return std::nullopt;
}

}  // namespace hinoki::image
