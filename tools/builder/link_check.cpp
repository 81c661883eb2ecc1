#include "builder/link_check.h"

#include <algorithm>

#include "builder/link_map.h"
#include "support/error.h"

namespace hinoki::builder {
namespace {

struct WalkedTable {
  const char* first;
  const char* last;
  unsigned last_size = 0;  // for a table whose end marker is an entry of its own
};

constexpr WalkedTable preinit{"__preinit_array_start", "__preinit_array_end"};
constexpr WalkedTable init{"__init_array_start", "__init_array_end"};
constexpr WalkedTable fini{"__fini_array_start", "__fini_array_end"};
constexpr WalkedTable ctors{"__CTOR_LIST__", "__CTOR_END__", 4};
constexpr WalkedTable dtors{"__DTOR_LIST__", "__DTOR_END__", 4};

struct Rule {
  const char* section;
  WalkedTable table;
  WalkedTable or_table;
};

constexpr Rule rules[] = {{".preinit_array", preinit, preinit},
                          {".init_array", init, ctors},
                          {".ctors", ctors, init},
                          {".fini_array", fini, dtors},
                          {".dtors", dtors, fini}};

bool lies_in(const image::ElfFile& elf, const InputSection& section, const WalkedTable& table) {
  const image::Symbol* first = elf.find_symbol(table.first);
  const image::Symbol* last = elf.find_symbol(table.last);
  return first != nullptr && last != nullptr && section.address >= first->address &&
         section.address + section.size <= std::uint64_t{last->address} + table.last_size;
}

bool may_have_rule(std::string_view name) {
  return std::ranges::any_of(rules,
                             [&](const Rule& rule) { return name.starts_with(rule.section); });
}

void check_constructors(const image::ElfFile& elf, std::string_view map) {
  const std::vector<InputSection> sections = input_sections(map, may_have_rule);
  for (const Rule& rule : rules) {
    for (const InputSection& section : sections) {
      if (!(section.name + ".").starts_with(rule.section + std::string("."))) continue;
      // These hold the tables' own end markers, which an app with no constructors may lose.
      if (section.file.ends_with("/crtbegin.o") || section.file.ends_with("/crtend.o")) continue;
      if (!section.discarded &&
          (lies_in(elf, section, rule.table) || lies_in(elf, section, rule.or_table))) {
        continue;
      }
      throw Error(
          "nothing would run section {} of {}: the linker script must KEEP it between {} and {}",
          section.name, section.file, rule.table.first, rule.table.last);
    }
  }
}

// A script from the last release starts the heap at `end`, even if that is the app's variable.
void check_heap_start(const image::ElfFile& elf) {
  const image::Symbol* const start = elf.find_symbol("hinoki_heap_start");
  const image::Symbol* const end = elf.find_symbol("end");
  if (start == nullptr) return;
  // An unused variable has been discarded, and has no address.
  const bool is_variable = end != nullptr && end->size != 0 && end->address == start->address;
  if (!is_variable && start->address != 0) return;
  throw Error(
      "the heap would start at the app's own 'end': rename that, or have the linker script "
      "set hinoki_heap_start");
}

}  // namespace

void check_link(const image::ElfFile& elf, std::string_view map) {
  check_constructors(elf, map);
  check_heap_start(elf);
}

}  // namespace hinoki::builder
