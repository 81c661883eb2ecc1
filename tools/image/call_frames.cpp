#include "image/call_frames.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <map>

#include "image/cursor.h"

namespace hinoki::image {
namespace {

using Row = CallFrames::Row;

class RowBuilder {
 public:
  RowBuilder(const CallFrames::Description& description, bool big_endian)
      : description_(description), big_endian_(big_endian), location_(description.start) {}

  std::optional<Row> row_at(std::uint32_t address) {
    if (!run(description_.common_instructions, address)) return std::nullopt;
    initial_ = row_;
    if (!run(description_.instructions, address)) return std::nullopt;
    return row_;
  }

 private:
  bool run(std::span<const std::uint8_t> instructions, std::uint32_t address) {
    for (Cursor cursor(instructions, big_endian_);
         !cursor.rest().empty() && location_ <= address;) {
      if (!execute(cursor)) return false;
    }
    return true;
  }

  void save(std::uint32_t number, std::uint32_t units) {
    row_.rules[number] = {false, units * description_.data_unit};
  }

  void restore(std::uint32_t number) {
    row_.rules.erase(number);
    if (initial_.rules.contains(number)) row_.rules[number] = initial_.rules[number];
  }

  bool execute(Cursor& cursor) {
    const std::uint32_t byte = cursor.fixed(1);
    const std::uint32_t low_bits = byte & 0x3f;
    const std::uint32_t code = byte == low_bits ? byte : byte & 0xc0;
    switch (code) {
      case DW_CFA_nop:
        break;
      case DW_CFA_advance_loc:
        location_ += low_bits * description_.code_unit;
        break;
      case DW_CFA_advance_loc1:
      case DW_CFA_advance_loc2:
      case DW_CFA_advance_loc4:
        location_ += cursor.fixed(1 << (code - DW_CFA_advance_loc1)) * description_.code_unit;
        break;
      case DW_CFA_offset:
        save(low_bits, cursor.leb128());
        break;
      case DW_CFA_offset_extended:
      case DW_CFA_offset_extended_sf: {
        const std::uint32_t number = cursor.leb128();
        save(number, cursor.leb128(code == DW_CFA_offset_extended_sf));
        break;
      }
      case DW_CFA_register: {
        const std::uint32_t number = cursor.leb128();
        row_.rules[number] = {true, cursor.leb128()};
        break;
      }
      case DW_CFA_restore:
        restore(low_bits);
        break;
      case DW_CFA_restore_extended:
        restore(cursor.leb128());
        break;
      case DW_CFA_same_value:
        row_.rules.erase(cursor.leb128());
        break;
      case DW_CFA_undefined:
        row_.is_outermost |= cursor.leb128() == description_.return_column;
        break;
      case DW_CFA_remember_state:
        remembered_.push_back(row_);
        break;
      case DW_CFA_restore_state:
        if (remembered_.empty()) return false;
        // The size of the arguments is no part of the state.
        remembered_.back().arguments_size = row_.arguments_size;
        row_ = remembered_.back();
        remembered_.pop_back();
        break;
      case DW_CFA_def_cfa:
        row_.base_register = cursor.leb128();
        row_.base_offset = cursor.leb128();
        break;
      case DW_CFA_def_cfa_register:
        row_.base_register = cursor.leb128();
        break;
      case DW_CFA_def_cfa_offset:
        row_.base_offset = cursor.leb128();
        break;
      case DW_CFA_def_cfa_offset_sf:
        row_.base_offset = cursor.leb128(true) * description_.data_unit;
        break;
      case DW_CFA_GNU_args_size:
        row_.arguments_size = cursor.leb128();
        break;
      default:
        return false;
    }
    return true;
  }

  const CallFrames::Description& description_;
  bool big_endian_;
  std::uint32_t location_;
  Row row_;
  Row initial_;
  std::vector<Row> remembered_;
};

}  // namespace

CallFrames::CallFrames(const ElfFile& elf)
    : elf_(elf),
      stack_pointer_(elf.cpu().stack_pointer),
      descriptions_(read_table(elf, ".debug_frame")) {
  std::ranges::copy(read_table(elf, ".eh_frame"), std::back_inserter(descriptions_));
}

std::optional<Row> CallFrames::row_at(const Description& description, bool big_endian,
                                      std::uint32_t address) {
  return RowBuilder(description, big_endian).row_at(address);
}

std::vector<CallFrames::Description> CallFrames::read_table(const ElfFile& elf,
                                                            std::string_view section_name) {
  const Section* const section = elf.find_section(section_name);
  if (section == nullptr) return {};
  const bool is_eh_frame = section_name == ".eh_frame";
  const auto address_of = [&](const std::uint8_t* place) -> std::uint32_t {
    return section->address + (place - section->bytes.data());
  };
  std::vector<Description> descriptions;
  const auto* identity = reinterpret_cast<const unsigned char*>(elf_getident(elf.elf(), nullptr));
  Elf_Data data{};
  data.d_buf = const_cast<std::uint8_t*>(section->bytes.data());
  data.d_size = section->bytes.size();

  std::map<Dwarf_Off, Dwarf_CIE> common_entries;
  Dwarf_CFI_Entry entry;
  for (Dwarf_Off offset = 0, next = 0;
       dwarf_next_cfi(identity, &data, is_eh_frame, offset, &next, &entry) == 0; offset = next) {
    if (dwarf_cfi_cie_p(&entry)) {
      common_entries[offset] = entry.cie;
      continue;
    }
    if (!common_entries.contains(entry.fde.CIE_pointer)) continue;
    const Dwarf_CIE& common = common_entries[entry.fde.CIE_pointer];
    const std::string_view augmentation = common.augmentation;
    Cursor cursor({entry.fde.start, entry.fde.end}, elf.big_endian());
    Description& description = descriptions.emplace_back();
    description.start = cursor.fixed(4);
    // GCC and the assembler put the addresses' encoding last, and always use four bytes.
    if (augmentation.find('R') != std::string_view::npos && common.augmentation_data_size > 0 &&
        (common.augmentation_data[common.augmentation_data_size - 1] & DW_EH_PE_pcrel) != 0) {
      description.start += address_of(entry.fde.start);
    }
    description.size = cursor.fixed(4);
    description.augmentation = augmentation;
    if (augmentation.starts_with('z')) {
      const std::uint32_t size = cursor.leb128();
      description.common_extras = address_of(common.augmentation_data);
      description.extras = address_of(cursor.rest().data());
      cursor.skip(size);
    }
    description.code_unit = common.code_alignment_factor;
    description.data_unit = static_cast<std::int32_t>(common.data_alignment_factor);
    description.return_column = common.return_address_register;
    description.common_instructions = {common.initial_instructions,
                                       common.initial_instructions_end};
    description.instructions = cursor.rest();
    // The linker leaves discarded functions at address 0, where no board has code.
    if (description.start == 0) descriptions.pop_back();
  }
  return descriptions;
}

const CallFrames::Description* CallFrames::description_at(std::uint32_t address) const {
  for (const Description& description : descriptions_) {
    if (address - description.start < description.size) return &description;
  }
  return nullptr;
}

Frame CallFrames::returned_to(Frame frame, std::uint32_t return_address) const {
  frame.pc = return_address & elf_.cpu().code_address_bits;
  frame.is_caller = true;
  return frame;
}

std::optional<Frame> CallFrames::caller(const Frame& frame, const ReadWord& read) const {
  const Description* const description = description_at(frame.place());
  if (description == nullptr) return std::nullopt;
  const auto row = row_at(*description, elf_.big_endian(), frame.place());
  const std::size_t count = frame.registers.size();
  if (!row || row->is_outermost || row->base_register >= count ||
      description->return_column >= count) {
    return std::nullopt;
  }
  const std::uint32_t base = frame.registers.at(row->base_register) + row->base_offset;
  Frame outer = frame;
  for (const auto& [number, rule] : row->rules) {
    if (number >= count || (rule.in_register && rule.number_or_offset >= count)) continue;
    const std::optional<std::uint32_t> value = rule.in_register
                                                   ? frame.registers.at(rule.number_or_offset)
                                                   : read(base + rule.number_or_offset);
    if (!value) return std::nullopt;
    outer.registers.at(number) = *value;
  }
  // A function that has made a call and has not saved its own return address has lost it.
  if (frame.is_caller && !row->rules.contains(description->return_column)) return std::nullopt;
  outer.registers.at(stack_pointer_) = base;
  return returned_to(outer, outer.registers.at(description->return_column));
}

std::optional<Frame> CallFrames::caller_of_leaf(const Frame& frame, const ReadWord& read) const {
  if (const auto link = elf_.cpu().return_register)
    return returned_to(frame, frame.registers.at(*link));
  Frame outer = frame;
  const std::optional<std::uint32_t> pushed = read(frame.registers.at(stack_pointer_));
  outer.registers.at(stack_pointer_) += elf_.cpu().call_bytes;
  return pushed ? std::optional(returned_to(outer, *pushed)) : std::nullopt;
}

std::vector<Frame> CallFrames::backtrace(const Frame& innermost, const ReadWord& read) const {
  constexpr std::size_t deepest = 64;
  std::vector frames{innermost};
  // After a call through a bad pointer, or in an assembly routine, nothing has been saved yet.
  std::optional<Frame> next = description_at(innermost.place()) != nullptr
                                  ? caller(innermost, read)
                                  : caller_of_leaf(innermost, read);
  while (next && frames.size() < deepest && elf_.function_at(next->place()) != nullptr) {
    frames.push_back(*next);
    next = caller(*next, read);
  }
  return frames;
}

}  // namespace hinoki::image
