#include "stack/landing_pads.h"

#include <dwarf.h>

#include "simulator/core/bits.h"
#include "support/error.h"

namespace hinoki::stack {
namespace {

/// Reads little-endian exception tables.
struct TableReader {
  const image::ElfFile& elf;
  Address place;

  std::uint32_t fixed(unsigned size) {
    const auto bytes = elf.bytes_at(place);
    if (bytes.size() < size) throw Error("the exception table at {:#x} is cut short", place);
    std::uint32_t value = 0;
    for (unsigned index = 0; index < size; ++index) value |= bytes[index] << 8 * index;
    place += size;
    return value;
  }
  std::uint32_t leb128() {
    std::uint32_t value = 0;
    for (unsigned shift = 0, byte = 0x80; (byte & 0x80) != 0 && shift < 32; shift += 7) {
      byte = fixed(1);
      value |= (byte & 0x7F) << shift;
    }
    return value;
  }
  std::uint32_t encoded(std::uint32_t encoding) {
    if ((encoding & 0x70) == DW_EH_PE_aligned) place = (place + 3) & ~3U;
    const Address base = (encoding & 0x70) == DW_EH_PE_pcrel ? place : 0;
    const std::uint32_t value = (encoding & 0x0F) == DW_EH_PE_uleb128 ? leb128() : fixed(4);
    return value == 0 ? 0 : base + value;
  }
  Address relative_31() {
    const Address base = place;
    return base + simulator::sign_extend<31>(fixed(4));
  }
};

struct Encodings {
  std::uint32_t address = DW_EH_PE_absptr;
  std::uint32_t table = DW_EH_PE_omit;
};

/// `reader` is at the version of a common information entry.
Encodings read_encodings(TableReader reader) {
  reader.fixed(1);
  const std::string augmentation = reader.elf.string_at(reader.place);
  reader.place += augmentation.size() + 1;
  Encodings encodings;
  if (!augmentation.starts_with('z')) return encodings;
  // The two alignments, the return column and the length of what follows.
  for (int field = 0; field < 4; ++field) reader.leb128();
  for (const char letter : augmentation) {
    if (letter == 'P') reader.encoded(reader.fixed(1));
    if (letter == 'L') encodings.table = reader.fixed(1);
    if (letter == 'R') encodings.address = reader.fixed(1);
  }
  return encodings;
}

}  // namespace

LandingPads::LandingPads(const image::ElfFile& elf) {
  const cpu::Unwinding unwinding = elf.cpu().format.unwinding;
  const bool indexed = unwinding == cpu::Unwinding::arm_index;
  const image::Section* const tables = elf.find_section(indexed ? ".ARM.exidx" : ".eh_frame");
  if (tables == nullptr || unwinding == cpu::Unwinding::setjmp) return;
  indexed ? read_arm_index(elf, *tables) : read_frames(elf, *tables);
}

void LandingPads::read_arm_index(const image::ElfFile& elf, const image::Section& index) {
  constexpr std::uint32_t cannot_unwind = 1;
  constexpr std::uint32_t compact_model = 0x80000000;
  for (TableReader reader{elf, index.address}; reader.place < index.address + index.size;) {
    const Address function = reader.relative_31() & ~1U;
    const std::uint32_t content = TableReader(reader).fixed(4);
    TableReader entry{elf, reader.relative_31()};
    if (content == cannot_unwind || content >= compact_model) continue;
    if (entry.fixed(4) >= compact_model) continue;
    const std::uint32_t more_words = entry.fixed(4) >> 24;
    read_call_sites(elf, function, entry.place + 4 * more_words);
  }
}

void LandingPads::read_frames(const image::ElfFile& elf, const image::Section& frames) {
  for (Address next = frames.address; next < frames.address + frames.size;) {
    TableReader reader{elf, next};
    const std::uint32_t length = reader.fixed(4);
    next = reader.place + length;
    const std::uint32_t common_distance = length == 0 ? 0 : reader.fixed(4);
    if (common_distance == 0) continue;
    const Encodings encodings = read_encodings({elf, reader.place + 4 - common_distance});
    if (encodings.table == DW_EH_PE_omit) continue;
    const Address function = reader.encoded(encodings.address);
    reader.fixed(4);
    reader.leb128();
    if (const Address table = reader.encoded(encodings.table))
      read_call_sites(elf, function, table);
  }
}

void LandingPads::read_call_sites(const image::ElfFile& elf, Address function, Address table) {
  TableReader reader{elf, table};
  const std::uint32_t base_encoding = reader.fixed(1);
  const Address base = base_encoding == DW_EH_PE_omit ? function : reader.encoded(base_encoding);
  if (reader.fixed(1) != DW_EH_PE_omit) reader.leb128();
  const std::uint32_t encoding = reader.fixed(1);
  const std::uint32_t length = reader.leb128();
  for (const Address end = reader.place + length; reader.place < end; reader.leb128()) {
    const Address start = function + reader.encoded(encoding);
    const std::uint32_t size = reader.encoded(encoding);
    if (const std::uint32_t pad = reader.encoded(encoding)) {
      ranges_[start] = {start + size, base + pad};
    }
  }
}

std::optional<Address> LandingPads::of_call(Address call) const {
  const auto after = ranges_.upper_bound(call);
  if (after == ranges_.begin() || call >= std::prev(after)->second.end) return std::nullopt;
  return std::prev(after)->second.pad;
}

}  // namespace hinoki::stack
