// In a row's syntax, % is followed by a form and by the letter of a field of the row's pattern.
// The forms are the cases of `operand_text`.

#include <algorithm>
#include <array>
#include <string>

#include "simulator/armv6m/cpu.h"

namespace hinoki::simulator::armv6m {
namespace {

constexpr std::array register_names{"r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7",
                                    "r8", "r9", "sl", "fp", "ip", "sp", "lr", "pc"};

std::string special_name(std::uint32_t number) {
  constexpr std::array views{"APSR", "IAPSR", "EAPSR", "XPSR", "",
                             "IPSR", "EPSR",  "IEPSR", "MSP",  "PSP"};
  if (number < views.size() && number != 4) return views[number];
  return number == 16 ? "PRIMASK" : number == 20 ? "CONTROL" : fmt::format("#{}", number);
}

/// Each name is followed by a comma and a space.
std::string list_text(std::uint32_t list) {
  std::string text;
  for (unsigned number = 0; number < 8; ++number) {
    if (bit(list, number)) text += fmt::format("{}, ", register_names[number]);
  }
  return text;
}

std::uint32_t field_of(const Instruction& row, Opcode opcode, char letter) {
  std::uint32_t value = 0;
  for (std::size_t index = 0; index < row.pattern.size(); ++index) {
    if (row.pattern[index] != letter) continue;
    value = value << 1 | opcode.bits(row.pattern.size() - 1 - index, 1);
  }
  return value;
}

std::string operand_text(char form, std::uint32_t field, Opcode opcode, std::uint32_t address,
                         Decoded& out) {
  switch (form) {
    case 'r':
      return register_names[field];
    case 's':
      return special_name(field);
    case 'l':  // A list of registers.
      return list_text(field).substr(0, list_text(field).size() - 2);
    case ',':  // The same, before one more.
      return list_text(field);
    case '!':  // A base register is written back unless it is loaded.
      return bit(opcode.value, field) ? "" : "!";
    case '>':  // The count of a shift to the right.
      return std::to_string(field == 0 ? 32 : field);
    case 'x':
      return fmt::format("{:#06x}", field);
    case 'o':  // A barrier's option.
      return field == 15 ? "sy" : fmt::format("#{}", field);
    case 'p':  // Words from the program counter.
      out.size = 4;
      out.literal = ((address + 4) & ~3U) + 4 * field;
      return std::to_string(4 * field);
    case 'b':
      out.target = address + 4 +
                   2 * (out.flow == Flow::branch ? sign_extend<8>(field) : sign_extend<11>(field));
      return fmt::format("{:#x}", *out.target);
    case 'c':
      out.target = address + 4 + call_offset(opcode);
      return fmt::format("{:#x}", *out.target);
    default:  // A digit, which is the unit.
      return std::to_string(field * (form - '0'));
  }
}

}  // namespace

Decoded decode(std::uint32_t address, std::span<const std::uint8_t> bytes) {
  const auto halfword = [&](unsigned at) { return load_bytes<std::endian::little>(&bytes[at], 2); };
  const unsigned length = bytes.size() >= 2 && begins_wide_instruction(halfword(0)) ? 4 : 2;
  if (bytes.size() < length) return {.text = ".inst"};
  const Opcode opcode{length == 4 ? halfword(0) << 16 | halfword(2) : halfword(0)};
  const Instruction& row = match(opcode);
  if (row.pattern.empty()) {
    return {.text = fmt::format(".inst {:#06x}", opcode.value), .length = length};
  }

  Decoded out{.text = std::string(row.mnemonic) + (row.syntax.empty() ? "" : " "),
              .length = length,
              .flow = row.flow,
              .name = row.mnemonic.substr(0, row.mnemonic.find('.'))};
  // `add` and `mov` to the program counter.
  if ((opcode.value & ~0x278U) == 0x4487) out.flow = Flow::jump;
  for (std::size_t index = 0; index < row.syntax.size(); ++index) {
    if (row.syntax[index] != '%') {
      out.text += row.syntax[index];
      continue;
    }
    const char form = row.syntax[++index];
    const std::uint32_t field = field_of(row, opcode, row.syntax[++index]);
    out.text += operand_text(form, field, opcode, address, out);
  }
  return out;
}

}  // namespace hinoki::simulator::armv6m
