#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "simulator/decoder.h"

namespace hinoki::simulator::h8300h {

class Cpu;

inline constexpr unsigned longest_instruction = 10;

/// The operand fields of one instruction.
struct Fields {
  std::uint32_t immediate = 0;  ///< Also a bit number, a trap number or a condition.
  std::uint32_t address = 0;    ///< Also a displacement.
  std::uint8_t source = 0;
  std::uint8_t destination = 0;
  std::uint8_t pointer = 0;
};

struct Instruction {
  /// Appends an operand and its text, and records the address that it names.
  using Describe = void (*)(const Fields& fields, std::uint32_t address, Decoded& decoded);

  void (*execute)(Cpu&, const Fields&) = nullptr;
  /// A character for each four bits; spaces are for the eye.
  ///   0-9, A-F  fixed             s, d  source, destination    i  immediate   x  address
  ///   r, R      source 0sss, 1sss       q  destination 0ddd    p, P  pointer 0ppp, 1ppp
  ///   n, N      immediate 0iii, 1iii    t  immediate 00ii      o  pointer, top bit ignored
  std::string_view pattern;
  std::string_view mnemonic;
  std::array<Describe, 2> operands{};
  /// N in the manual's tables. Fetches and data accesses are counted as they happen.
  std::uint8_t internal_states = 0;
  Flow flow = Flow::next;
};

/// Every defined instruction.
std::span<const Instruction> instructions();

struct Match {
  /// Null if the bytes start no instruction.
  const Instruction* instruction = nullptr;
  Fields fields;
  unsigned length = 2;
};

Match match(std::span<const std::uint8_t> bytes);

Decoded decode(std::uint32_t address, std::span<const std::uint8_t> bytes);

}  // namespace hinoki::simulator::h8300h
