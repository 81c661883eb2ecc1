// Reads the index and the instructions of the Exception Handling ABI for the Arm Architecture.

#include <deque>

#include "unwind/compiler_tables.h"

namespace hinoki::unwind {
namespace {

using Instructions = std::deque<std::uint8_t>;

Address relative_31(TableReader& reader) {
  const Address base = reader.place();
  return base + (static_cast<std::int32_t>(reader.fixed(4) << 1) >> 1);
}

/// The last `count` bytes of `first`, and then all of so many further words.
Instructions instructions_in(std::uint32_t first, int count, TableReader& reader, unsigned words) {
  Instructions bytes;
  for (std::uint32_t word = first;; word = reader.fixed(4), count = 4) {
    while (count-- > 0) bytes.push_back(word >> 8 * count);
    if (words-- == 0) return bytes;
  }
}

std::optional<Step> arm_step(const image::ElfFile& elf, Address function, Instructions bytes) {
  constexpr unsigned finish = 0xb0;
  constexpr unsigned sp = 13;
  constexpr unsigned lr = 14;
  constexpr unsigned pc = 15;
  Step step{.base = sp};
  bool saves_lr = false;
  const auto next = [&]() -> unsigned {
    if (bytes.empty()) return finish;
    const unsigned byte = bytes.front();
    bytes.pop_front();
    return byte;
  };
  const auto pop = [&](unsigned mask) {
    if ((mask & (1 << sp | 1 << pc)) != 0) throw refusal(elf, function, "it saves sp or pc");
    for (unsigned number = 0; number <= lr; ++number) {
      if ((mask >> number & 1) == 0) continue;
      if (number == lr) {
        step.return_address = step.top;
        saves_lr = true;
      } else {
        step.saved[step.top] = number;
      }
      step.top += 4;
    }
  };
  for (unsigned code = next(); code != finish; code = next()) {
    if (code < 0x80) {
      const int distance = static_cast<int>(code & 0x3f) * 4 + 4;
      step.top += code < 0x40 ? distance : -distance;
    } else if (code < 0x90) {
      const unsigned mask = (code & 0x0f) << 8 | next();
      if (mask == 0) return std::nullopt;
      pop(mask << 4);
    } else if (code < 0xa0 && step.saved.empty() && !saves_lr) {
      step = {.base = code & 0x0f};
    } else if (code >> 4 == 0xa) {
      pop(((2U << (code & 7)) - 1) << 4 | (code >> 3 & 1) << lr);
    } else if (code == 0xb1) {
      pop(next() & 0x0f);
    } else if (code == 0xb2) {
      step.top += 0x204;
      for (unsigned shift = 2, byte = 0x80; byte >= 0x80 && shift < 30; shift += 7) {
        byte = next();
        step.top += static_cast<int>((byte & 0x7f) << shift);
      }
    } else {
      throw refusal(elf, function, fmt::format("its unwind instruction {:#x} is unknown", code));
    }
  }
  return saves_lr ? std::optional(step) : std::nullopt;
}

Instructions read_entry(const image::ElfFile& elf, TableReader entry, bool is_in_index,
                        Function& function) {
  constexpr std::uint32_t compact = 0x8000'0000;
  if (TableReader(entry).fixed(4) < compact) {
    const Address personality = relative_31(entry);
    const std::uint32_t first = entry.fixed(4);
    Instructions bytes = instructions_in(first, 3, entry, first >> 24);
    read_handlers(elf, personality, entry, function);
    return bytes;
  }
  const std::uint32_t first = entry.fixed(4);
  Instructions bytes = first >> 24 == 0x80 ? instructions_in(first, 3, entry, 0)
                                           : instructions_in(first, 2, entry, first >> 16 & 0xff);
  if (!is_in_index && entry.fixed(4) != 0) {
    throw refusal(elf, function.start, "its handlers are in the form of Arm's own compiler");
  }
  return bytes;
}

}  // namespace

std::vector<Function> read_arm_index(const image::ElfFile& elf) {
  constexpr std::uint32_t cannot_unwind = 1;
  const image::Section* const index = elf.find_section(".ARM.exidx");
  if (index == nullptr) return {};
  std::vector<Function> functions;
  for (Address place = index->address; place < index->address + index->size; place += 8) {
    TableReader reader(elf, index->name, place);
    const Address start = relative_31(reader) & ~1U;
    // An entry holds until the next one.
    if (!functions.empty()) functions.back().end = std::min(functions.back().end, start);
    const std::uint32_t content = TableReader(reader).fixed(4);
    if (content == cannot_unwind) continue;

    Function function{start, static_cast<Address>(start + elf.bytes_at(start).size()), {}};
    const bool is_in_index = content >> 31 != 0;
    if (!is_in_index) reader = {elf, ".ARM.extab", relative_31(reader)};
    const auto step = arm_step(elf, start, read_entry(elf, reader, is_in_index, function));
    function.step_at = [step](Address /*call*/) { return step; };
    functions.push_back(std::move(function));
  }
  return functions;
}

}  // namespace hinoki::unwind
