#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "simulator/decoder.h"

namespace hinoki::simulator::sh3 {

class Cpu;
using Opcode = std::uint16_t;

struct Instruction {
  /// Appends an operand and its text, and records the address that it names.
  using Describe = void (*)(Opcode opcode, std::uint32_t address, Decoded& decoded);

  void (*execute)(Cpu&, Opcode) = nullptr;
  std::uint8_t states = 1;
  bool illegal_in_slot = false;
  bool has_delay_slot = false;
  Flow flow = Flow::next;
  /// Sixteen characters: 0 and 1 are fixed, and letters are operands' bits.
  std::string_view pattern;
  std::string_view mnemonic;
  std::array<Describe, 2> operands{};
};

/// Every defined instruction.
std::span<const Instruction> instructions();

class OpcodeTable {
 public:
  OpcodeTable();
  const Instruction& operator[](Opcode opcode) const { return rows_[row_of_[opcode]]; }

 private:
  /// Row 0 is the illegal instruction.
  std::array<Instruction, 256> rows_{};
  std::array<std::uint8_t, 0x10000> row_of_{};
};

const OpcodeTable& opcode_table();

Decoded decode(std::uint32_t address, std::span<const std::uint8_t> bytes);

}  // namespace hinoki::simulator::sh3
