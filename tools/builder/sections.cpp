#include "builder/sections.h"

#include <gelf.h>

#include <algorithm>
#include <cctype>

#include "builder/link_map.h"
#include "support/text.h"

namespace hinoki::builder {
namespace {

using image::Section;

bool runs_from_ram(const Section& section) { return (section.name + ".").starts_with(".ramfunc."); }

bool is_plain_name(const std::string& name) {
  return std::ranges::all_of(name, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '-';
  });
}

// ElfFile leaves out the null section, which is the file's first.
std::size_t index_of(const image::ElfFile& elf, const Section& section) {
  return &section - elf.sections().data() + 1;
}

bool is_thread_local(const image::ElfFile& elf, const Section& section) {
  GElf_Shdr header{};
  gelf_getshdr(elf_getscn(elf.elf(), index_of(elf, section)), &header);
  return (header.sh_flags & SHF_TLS) != 0;
}

bool has_labels(const image::ElfFile& elf, const Section& section) {
  const Section* const table = elf.find_section(".symtab");
  if (table == nullptr) return false;
  Elf_Data* const data = elf_getdata(elf_getscn(elf.elf(), index_of(elf, *table)), nullptr);
  GElf_Sym symbol{};
  for (int i = 0; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
    if (symbol.st_shndx == index_of(elf, section) && symbol.st_name != 0) return true;
  }
  return false;
}

// What start-up copies or clears, from PREFIX_start to PREFIX_end.
struct Range {
  std::uint32_t start;
  std::uint32_t end;
  std::optional<std::uint32_t> load;

  [[nodiscard]] bool serves(const Section& section) const {
    if (section.address < start || std::uint64_t{section.address} + section.size > end)
      return false;
    if (section.bytes.empty()) return !load;
    return load && section.load_address - *load == section.address - start;
  }
};

class Layout {
 public:
  Layout(const image::ElfFile& elf, std::string_view map, const project::Board& board)
      : elf_(elf), map_(map), board_(board) {
    for (const std::string prefix :
         {"hinoki_data", "hinoki_bss", "hinoki_dram_data", "hinoki_dram_bss"}) {
      const image::Symbol* const start = elf.find_symbol(prefix + "_start");
      const image::Symbol* const end = elf.find_symbol(prefix + "_end");
      const image::Symbol* const load = elf.find_symbol(prefix + "_load");
      if (start == nullptr || end == nullptr) continue;
      ranges_.push_back({start->address, end->address,
                         load != nullptr ? std::optional(load->address) : std::nullopt});
    }
  }

  /// Empty if all is well.
  [[nodiscard]] std::string trouble_with(const Section& section) const {
    if (!section.allocated) {
      const bool lost = !section.name.starts_with(".debug") && !section.name.starts_with(".stab") &&
                        has_labels(elf_, section) && is_orphan(map_, section.name);
      return lost ? "is not part of the image. In assembly, give it flags: \"ax\" for code, \"a\" "
                    "for constants or \"aw\" for variables"
                  : "";
    }
    if (is_served(section)) return "";
    const bool wants_ram = section.writable || runs_from_ram(section);
    if (wants_ram && is_orphan(map_, section.name) && !has_own_address(map_, section.name)) {
      if (is_thread_local(elf_, section)) return "cannot hold a thread_local; remove the attribute";
      if (section.name.starts_with(".persistent")) {
        return "cannot be given values once and keep them over a reset; use .noinit";
      }
      if (!is_plain_name(section.name))
        return "needs a name of letters, digits and '_', '.' or '-'";
      return "is not set up at start-up; the linker script must place it, or use DATA_SECTION and "
             "BSS_SECTION from common/data.ld";
    }
    if (section.bytes.empty() || !is_ram(section.address)) return "";
    if (section.load_address == section.address) {
      return is_ram(elf_.entry()) ? ""
                                  : "has contents in RAM, which flashing cannot put there. Take it "
                                    "out of the linker script, and start-up will copy it";
    }
    return is_copied_by_program(section)
               ? ""
               : "is stored apart from where it runs, and nothing copies it. Take it out of the "
                 "linker script, and start-up will; or give its LOADADDR a symbol and copy it";
  }

 private:
  [[nodiscard]] bool is_served(const Section& section) const {
    return std::ranges::any_of(ranges_, [&](const Range& range) { return range.serves(section); });
  }

  [[nodiscard]] bool is_ram(std::uint32_t address) const {
    return std::ranges::any_of(board_.regions, [&](const project::Region& region) {
      const auto holds = [&](std::uint64_t place) { return place - region.start < region.size; };
      return holds(address) &&
             std::ranges::any_of(ranges_, [&](const Range& range) { return holds(range.start); });
    });
  }

  // A program can copy only what a symbol leads it to. One loop may take several sections.
  [[nodiscard]] bool is_copied_by_program(const Section& section) const {
    return std::ranges::any_of(elf_.sections(), [&](const Section& first) {
      return first.allocated && !first.bytes.empty() && !is_served(first) &&
             first.address <= section.address &&
             first.load_address - first.address == section.load_address - section.address &&
             std::ranges::any_of(elf_.symbols(), [&](const image::Symbol& symbol) {
               return symbol.address == first.load_address && !is_ours(symbol.name);
             });
    });
  }

  static bool is_ours(const std::string& symbol) {
    return symbol.starts_with("hinoki_") || symbol.starts_with("__exidx_") ||
           symbol.find("_array_") != std::string::npos;
  }

  const image::ElfFile& elf_;
  std::string_view map_;
  const project::Board& board_;
  std::vector<Range> ranges_;
};

}  // namespace

std::string list_named_sections(const image::ElfFile& elf, std::string_view map) {
  std::string copied;
  std::string cleared;
  for (const Section& section : elf.sections()) {
    if (!section.allocated || section.size == 0 || !(section.writable || runs_from_ram(section)) ||
        !is_plain_name(section.name) || section.name.starts_with(".persistent") ||
        is_thread_local(elf, section) || !is_orphan(map, section.name) ||
        has_own_address(map, section.name)) {
      continue;
    }
    (section.bytes.empty() ? cleared : copied) += fmt::format(" X(\"{}\", region)", section.name);
  }
  return (copied.empty() ? "" : "#define HINOKI_NAMED_DATA(X, region)" + copied + "\n") +
         (cleared.empty() ? "" : "#define HINOKI_NAMED_BSS(X, region)" + cleared + "\n");
}

void check_sections(const image::ElfFile& elf, std::string_view map, const project::Board& board) {
  const Layout layout(elf, map, board);
  for (const Section& section : elf.sections()) {
    const std::string trouble = section.size == 0 ? "" : layout.trouble_with(section);
    if (!trouble.empty()) throw Error("section {} {}", section.name, trouble);
  }
}

}  // namespace hinoki::builder
