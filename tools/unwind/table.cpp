#include "unwind/table.h"

#include <algorithm>

#include "unwind/compiler_tables.h"

namespace hinoki::unwind {
namespace {

using Words = std::vector<std::uint32_t>;

constexpr unsigned page_bits = 8;
constexpr unsigned entry_bits = 32 - page_bits;
constexpr std::uint32_t stack_ends = 0;
constexpr std::uint32_t is_site = 1;

/// Calls that return to `address`, or to anywhere before the next row's, share an entry.
struct Row {
  Address address;
  std::uint32_t entry;
};

/// The offsets of the members of the unwinder's Frame.
class FrameLayout {
 public:
  static constexpr std::uint8_t pc = 4;

  explicit FrameLayout(const cpu::Cpu& cpu) {
    offsets_[cpu.stack_pointer] = 0;
    for (int number = 0; number < cpu.stack_pointer; ++number) {
      if ((cpu.scratch_registers >> number & 1) != 0) continue;
      offsets_[number] = spare;
      spare += 4;
    }
  }

  [[nodiscard]] std::uint8_t offset_of(unsigned number) const {
    const auto found = offsets_.find(number);
    return found != offsets_.end() ? found->second : spare;
  }

  std::uint8_t spare = 8;

 private:
  std::map<unsigned, std::uint8_t> offsets_;
};

class TableWriter {
 public:
  TableWriter(const image::ElfFile& elf, Address origin)
      : elf_(elf), origin_(origin), frame_(elf.cpu()), functions_(read_functions(elf)) {}

  std::string write() {
    std::vector<const image::Section*> areas;
    for (const image::Section& section : elf_.sections()) {
      const auto is_inside = [&](const Function& function) {
        return function.start - section.address < section.bytes.size();
      };
      if (section.allocated && std::ranges::any_of(functions_, is_inside))
        areas.push_back(&section);
    }
    // Three words for each area, and two that end the list.
    words_.resize(3 * areas.size() + 2);
    auto next = 0;
    for (const image::Section* const section : areas) {
      const Words area = add_area(*section);
      for (const std::uint32_t word : area) words_[next++] = word;
    }
    std::string bytes;
    for (const std::uint32_t word : words_) {
      for (int index = 0; index < 4; ++index) bytes += static_cast<char>(word >> shift_of(index));
    }
    return bytes;
  }

 private:
  [[nodiscard]] int shift_of(int byte) const { return 8 * (elf_.big_endian() ? 3 - byte : byte); }

  /// Returns the record's address. Equal records are stored once.
  Address add(const Words& record) {
    const auto [place, is_new] = places_.try_emplace(record, origin_ + 4 * words_.size());
    if (is_new) words_.insert(words_.end(), record.begin(), record.end());
    return place->second;
  }

  Address add_step(const Step& step, Address call) {
    std::map<std::int32_t, std::uint8_t> members{{step.return_address, FrameLayout::pc}};
    for (const auto& [offset, number] : step.saved) {
      if (frame_.offset_of(number) != frame_.spare) members[offset] = frame_.offset_of(number);
    }
    const std::int32_t first = members.begin()->first;
    std::vector<std::uint8_t> bytes{frame_.offset_of(step.base)};
    // GCC saves registers together, just below any arguments that it has spilled.
    constexpr std::size_t longest = 64;
    for (std::int32_t offset = first; offset < step.top && bytes.size() < longest; offset += 4) {
      const auto member = members.extract(offset);
      bytes.push_back(member ? member.mapped() : frame_.spare);
    }
    const bool is_followed = bytes.front() != frame_.spare && members.empty() &&
                             first + 4 * std::ssize(bytes) - 4 == step.top &&
                             std::ranges::count(bytes.begin() + 1, bytes.end(), 0) == 0;
    if (!is_followed) throw refusal(elf_, call, "its frame has an unusual layout");

    Words record(2 + bytes.size() / 4);
    record[0] = first;
    for (std::size_t index = 0; index < bytes.size(); ++index) {
      record[1 + index / 4] |= std::uint32_t{bytes[index]} << shift_of(index % 4);
    }
    return add(record);
  }

  void append_clauses(const CallSite& site, Words& record) {
    for (const Clause& clause : site.clauses) {
      Words list = clause.types;
      list.push_back(0);
      record.push_back(clause.selector);
      record.push_back(clause.selector > 0 ? clause.types.front() : add(list));
    }
    record.insert(record.end(), {0, site.has_cleanup ? 1U : 0U});
  }

  std::uint32_t add_entry(Address call) {
    const Function* const function = function_at(functions_, call);
    if (function == nullptr) return stack_ends;
    const std::optional<Step> step = function->step_at(call);
    const Address step_address = step ? add_step(*step, call) : 0;
    const CallSite* const site = function->site_at(call);
    if (site != nullptr ? site->pad == 0 : !function->forbids_elsewhere) {
      return step ? step_address - origin_ : stack_ends;
    }
    Words handling{step_address, step && site != nullptr ? step->arguments_size : 0};
    append_clauses(site != nullptr ? *site : CallSite{}, handling);
    return (add({site != nullptr ? site->pad : 0, add(handling)}) - origin_) | is_site;
  }

  /// Data that looks like a call gets a row too, which does no harm: nothing returns there.
  std::vector<Row> rows_of(const image::Section& section, Address& last_return) {
    std::vector<Row> rows;
    Address address = section.address;
    std::map<Address, std::uint32_t> entries;
    for (image::Cursor code(section.bytes, elf_.big_endian()); !code.rest().empty(); address += 2) {
      const unsigned distance = elf_.cpu().format.return_distance(code.fixed(2));
      if (distance != 0) entries[address + distance] = add_entry(address + distance - 1);
    }
    for (const auto& [place, entry] : entries) {
      if (entry != stack_ends) last_return = place;
      if (entry != (rows.empty() ? stack_ends : rows.back().entry)) rows.push_back({place, entry});
    }
    return rows;
  }

  Words add_area(const image::Section& section) {
    Address last = 0;
    const std::vector<Row> rows = rows_of(section, last);
    if (rows.empty()) return {};
    const Address first = rows.front().address;
    Words pages;
    for (Address page = first; page <= last; page += 1 << page_bits) {
      Words record;
      auto row = std::ranges::lower_bound(rows, page + (1 << page_bits), {}, &Row::address);
      do {
        --row;
        if (row->entry >> entry_bits != 0) throw Error("the unwind table is larger than 4 MiB");
        record.push_back((std::max(row->address, page) - page) << entry_bits | row->entry);
      } while (row->address > page);
      pages.push_back(add(record));
    }
    // A return address on Arm has its lowest bit set.
    return {first, last + 2 - first, add(pages)};
  }

  const image::ElfFile& elf_;
  Address origin_;
  FrameLayout frame_;
  std::vector<Function> functions_;
  Words words_;
  std::map<Words, Address> places_;
};

}  // namespace

std::string make_table(const image::ElfFile& elf, std::uint32_t address) {
  return TableWriter(elf, address).write();
}

}  // namespace hinoki::unwind
