#include "stack/classes.h"

#include <algorithm>

namespace hinoki::stack {

bool Classes::is_table(const image::Symbol* object) {
  return object != nullptr &&
         (object->name.starts_with("_ZTV") || object->name.starts_with("_ZTC"));
}

Classes::Classes(const Program& program) : program_(program) {
  for (const auto& [address, object] : program.objects()) {
    if (object->name.starts_with("_ZTI")) {
      depth_ = std::max(depth_, add_lineage(*object, lineages_[plain_name(object->name)]));
      pointer_depth_ = std::max(pointer_depth_, pointers_in(*object));
    }
    if (!is_table(object)) continue;
    Table table{object, {plain_name(object->name)}, false, {}};
    for (const image::Symbol* const type : types_in(*object)) {
      add_lineage(*type, table.lineage);
      table.has_lineage = true;
    }
    for (const Program::Pointer& pointer : program.pointers()) {
      if (pointer.from - address < object->size) table.entries[pointer.from] = pointer.to;
    }
    tables_.push_back(table);
  }
  // A class that is thrown has its type information, though its table may not point there.
  for (Table& table : tables_) {
    const auto lineage = lineages_.find(plain_name(table.symbol->name));
    if (table.has_lineage || lineage == lineages_.end()) continue;
    table.lineage.insert(lineage->second.begin(), lineage->second.end());
  }
}

std::vector<const image::Symbol*> Classes::types_in(const image::Symbol& object) const {
  std::vector<const image::Symbol*> types;
  for (auto link = program_.links().lower_bound(object.address);
       link != program_.links().end() && link->first - object.address < object.size; ++link) {
    const image::Symbol* const type = program_.object_at(link->second.to);
    if (type != nullptr && type->name.starts_with("_ZTI")) types.push_back(type);
  }
  return types;
}

int Classes::pointers_in(const image::Symbol& type) const {
  if (!type.name.starts_with("_ZTIP") && !type.name.starts_with("_ZTIM")) return 0;
  int most = 0;
  for (const image::Symbol* const inner : types_in(type))
    most = std::max(most, pointers_in(*inner));
  return most + 1;
}

bool Classes::points_at_type(Address place) const {
  const auto link = program_.links().find(place);
  const image::Symbol* const type =
      link != program_.links().end() ? program_.object_at(link->second.to) : nullptr;
  return type != nullptr && type->name.starts_with("_ZTI");
}

int Classes::add_lineage(const image::Symbol& type, std::set<std::string>& lineage) const {
  lineage.insert(plain_name(type.name));
  int deepest = 0;
  for (const image::Symbol* const base : types_in(type)) {
    deepest = std::max(deepest, add_lineage(*base, lineage));
  }
  return deepest + 1;
}

bool Classes::has(const std::string& name) const {
  return std::ranges::any_of(tables_, [&](const Table& table) {
    return std::ranges::any_of(table.lineage,
                               [&](const auto& each) { return name_matches(name, each); });
  });
}

std::set<std::string> Classes::bases_of(const std::string& name) const {
  // The linker's names abbreviate some of the standard's, and leave out those of typedefs.
  std::set<std::string> bases{has(name) ? name : "*"};
  for (const auto& [each, lineage] : lineages_) {
    if (name_matches(name, each)) bases.insert(lineage.begin(), lineage.end());
  }
  return bases;
}

Addresses Classes::functions(std::optional<std::int32_t> offset, const std::string& base,
                             bool has_type_information) const {
  const auto is_base = [&](const std::string& name) { return name_matches(base, name); };
  Addresses found;
  for (const Table& table : tables_) {
    // These have no type information, and no part of them is public.
    const bool is_sdks = plain_name(table.symbol->name).starts_with("hinoki::services::");
    if (is_sdks != base.starts_with("hinoki::services::")) continue;
    if ((table.has_lineage || has_type_information) && std::ranges::none_of(table.lineage, is_base))
      continue;
    for (const auto& [place, function] : table.entries) {
      // An object points just past two words that are no functions. There may be several such
      // places, and an abstract class has null destructors. The second word points at the type.
      const Address start = place - offset.value_or(0);
      const bool may_start_there = start - 8 - table.symbol->address < table.symbol->size &&
                                   !table.entries.contains(start - 4) &&
                                   !table.entries.contains(start - 8) &&
                                   (!table.has_lineage || points_at_type(start - 4));
      if (!offset || may_start_there) found.insert(function);
    }
  }
  return found;
}

}  // namespace hinoki::stack
