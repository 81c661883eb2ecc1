// Reads the table of a function's call sites, catch blocks and exception specifications.

#include <dwarf.h>

#include "unwind/compiler_tables.h"

namespace hinoki::unwind {
namespace {

class ClauseReader {
 public:
  /// `types` is between the list of types, which grows downwards, and the specifications.
  ClauseReader(TableReader types, unsigned encoding, bool is_arm)
      // Arm's ABI leaves the encoding to the platform, and its specifications hold the types.
      : types_(types), encoding_(is_arm ? unsigned{DW_EH_PE_pcrel} : encoding), is_arm_(is_arm) {}

  void read(TableReader action, CallSite& site) const {
    for (;;) {
      const auto selector = static_cast<std::int32_t>(action.leb128(true));
      if (selector == 0) {
        site.has_cleanup = true;
      } else {
        site.clauses.push_back(
            {selector, selector > 0 ? std::vector{type(selector)} : allowed_types(selector)});
      }
      const Address link = action.place();
      const std::uint32_t distance = action.leb128(true);
      if (distance == 0) return;
      action = action.at(link + distance);
    }
  }

 private:
  [[nodiscard]] Address type(std::uint32_t index) const {
    return types_.at(types_.place() - 4 * index).encoded(encoding_);
  }

  [[nodiscard]] std::vector<Address> allowed_types(std::int32_t selector) const {
    TableReader list = types_.at(types_.place() + (-selector - 1) * (is_arm_ ? 4 : 1));
    std::vector<Address> allowed;
    while (const std::uint32_t item = is_arm_ ? list.encoded(encoding_) : list.leb128()) {
      allowed.push_back(is_arm_ ? item : type(item));
    }
    return allowed;
  }

  TableReader types_;
  unsigned encoding_;
  bool is_arm_;
};

}  // namespace

void read_handlers(const image::ElfFile& elf, Address personality, TableReader table,
                   Function& function) {
  const auto is_named = [&](std::string_view name) {
    const auto& symbols = elf.symbols();
    auto symbol = std::ranges::lower_bound(symbols, personality, {}, &image::Symbol::address);
    for (; symbol != symbols.end() && symbol->address == personality; ++symbol) {
      if (symbol->name == name) return true;
    }
    return false;
  };
  function.forbids_elsewhere = is_named("__gxx_personality_v0");
  if (!function.forbids_elsewhere && !is_named("__gcc_personality_v0")) {
    throw refusal(elf, function.start, "its handlers are neither those of C nor those of C++");
  }

  const unsigned pad_encoding = table.fixed(1);
  const Address pads = pad_encoding == DW_EH_PE_omit ? function.start : table.encoded(pad_encoding);
  const unsigned type_encoding = table.fixed(1);
  const std::uint32_t types_distance = type_encoding == DW_EH_PE_omit ? 0 : table.leb128();
  const ClauseReader clauses(table.at(table.place() + types_distance), type_encoding,
                             elf.cpu().format.unwinding == cpu::Unwinding::arm_index);
  const unsigned encoding = table.fixed(1);
  const std::uint32_t sites_size = table.leb128();
  for (const Address actions = table.place() + sites_size; table.place() < actions;) {
    CallSite& site = function.sites.emplace_back();
    site.start = function.start + table.encoded(encoding);
    site.end = site.start + table.encoded(encoding);
    const std::uint32_t pad = table.encoded(encoding);
    const std::uint32_t action = table.leb128();
    if (pad == 0) continue;
    site.pad = pads + pad;
    site.has_cleanup = action == 0;
    if (action != 0) clauses.read(table.at(actions + action - 1), site);
  }
}

}  // namespace hinoki::unwind
