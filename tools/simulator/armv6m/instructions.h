#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "simulator/decoder.h"

namespace hinoki::simulator::armv6m {

class Cpu;

/// An instruction of 16 bits, or one of 32 with its first halfword on top.
struct Opcode {
  std::uint32_t value;

  [[nodiscard]] constexpr std::uint32_t bits(unsigned lowest, unsigned count) const {
    return value >> lowest & ((1U << count) - 1);
  }
};

struct Instruction {
  /// 16 or 32 characters: 0 and 1 are fixed, and letters are operands' bits.
  std::string_view pattern;
  std::string_view mnemonic;
  /// The operands' text, as disassembly.cpp explains it.
  std::string_view syntax;
  void (*execute)(Cpu&, Opcode);
  /// A taken branch, and each register of a list, adds to these.
  std::uint8_t states = 1;
  Flow flow = Flow::next;
};

/// Every instruction. Where two patterns fit, the earlier one counts.
std::span<const Instruction> instructions();

constexpr bool begins_wide_instruction(std::uint32_t halfword) { return halfword >= 0xE800; }

/// The row of any opcode. It has no pattern if the opcode is undefined or unpredictable.
const Instruction& match(Opcode opcode);

/// What to do on fetching each halfword.
class OpcodeTable {
 public:
  OpcodeTable();
  const Instruction& operator[](std::uint32_t halfword) const { return *rows_[row_of_[halfword]]; }

 private:
  std::array<const Instruction*, 256> rows_{};
  std::array<std::uint8_t, 0x10000> row_of_{};
};

const OpcodeTable& opcode_table();

/// How far `bl` leads, from the next instruction.
std::uint32_t call_offset(Opcode opcode);

/// Gives no `operands`: what an instruction does to registers is in cpu/thumb_effects.cpp.
Decoded decode(std::uint32_t address, std::span<const std::uint8_t> bytes);

}  // namespace hinoki::simulator::armv6m
