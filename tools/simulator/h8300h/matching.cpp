// Finds the row of the instruction table that some bytes match, and extracts its fields.

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "simulator/h8300h/instructions.h"

namespace hinoki::simulator::h8300h {
namespace {

/// False if the nibble does not fit the pattern's symbol.
bool take_nibble(char symbol, std::uint8_t nibble, Fields& fields) {
  const std::uint8_t low = nibble & 7;
  const bool top_fits = (nibble >= 8) == (symbol == 'R' || symbol == 'P' || symbol == 'N');
  switch (symbol) {
    case 's':
      fields.source = nibble;
      return true;
    case 'd':
      fields.destination = nibble;
      return true;
    case 'i':
      fields.immediate = fields.immediate << 4 | nibble;
      return true;
    case 'x':
      fields.address = fields.address << 4 | nibble;
      return true;
    case 'r':
    case 'R':
      fields.source = low;
      return top_fits;
    case 'q':
      fields.destination = low;
      return top_fits;
    case 'o':
    case 'p':
    case 'P':
      fields.pointer = low;
      return top_fits || symbol == 'o';
    case 'n':
    case 'N':
      fields.immediate = low;
      return top_fits;
    case 't':
      fields.immediate = nibble;
      return nibble < 4;
    default:
      return nibble == (symbol <= '9' ? symbol - '0' : symbol - 'A' + 10);
  }
}

Match match_row(const Instruction& instruction, std::span<const std::uint8_t> bytes) {
  Fields fields;
  unsigned nibbles = 0;
  for (const char symbol : instruction.pattern) {
    if (symbol == ' ') continue;
    if (nibbles / 2 == bytes.size()) return {};
    const std::uint8_t byte = bytes[nibbles / 2];
    if (!take_nibble(symbol, nibbles++ % 2 == 0 ? byte >> 4 : byte & 15, fields)) return {};
  }
  return {&instruction, fields, nibbles / 2};
}

using RowsByFirstByte = std::array<std::vector<const Instruction*>, 256>;

RowsByFirstByte index_rows() {
  RowsByFirstByte rows;
  for (const Instruction& instruction : instructions()) {
    Fields ignored;
    for (std::uint8_t high = 0; high < 16; ++high) {
      if (!take_nibble(instruction.pattern[0], high, ignored)) continue;
      for (std::uint8_t low = 0; low < 16; ++low) {
        if (take_nibble(instruction.pattern[1], low, ignored)) {
          rows[high << 4 | low].push_back(&instruction);
        }
      }
    }
  }
  return rows;
}

}  // namespace

Match match(std::span<const std::uint8_t> bytes) {
  static const RowsByFirstByte rows = index_rows();
  if (bytes.empty()) return {};
  for (const Instruction* const instruction : rows[bytes[0]]) {
    const Match found = match_row(*instruction, bytes);
    if (found.instruction != nullptr) return found;
  }
  return {};
}

Decoded decode(std::uint32_t address, std::span<const std::uint8_t> bytes) {
  if (bytes.size() < 2) return {.text = ".word"};
  const auto [instruction, fields, length] = match(bytes);
  if (instruction == nullptr) {
    return {.text = fmt::format(".word {:#04x}{:02x}", bytes[0], bytes[1])};
  }
  Decoded decoded{
      .text = std::string(instruction->mnemonic), .length = length, .flow = instruction->flow};
  decoded.name_after(instruction->mnemonic);
  if (instruction->flow == Flow::branch) {
    constexpr std::array suffixes{"ra", "rn", "hi", "ls", "cc", "cs", "ne", "eq",
                                  "vc", "vs", "pl", "mi", "ge", "lt", "gt", "le"};
    decoded.text += suffixes[fields.immediate];
    if (fields.immediate == 0) decoded.flow = Flow::jump;
    if (fields.immediate == 1) decoded.flow = Flow::next;
  }
  char separator = ' ';
  for (const Instruction::Describe describe : instruction->operands) {
    if (describe == nullptr) break;
    decoded.text += std::exchange(separator, ',');
    describe(fields, address, decoded);
  }
  return decoded;
}

}  // namespace hinoki::simulator::h8300h
