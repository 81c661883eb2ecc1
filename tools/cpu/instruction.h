// Instructions of any of our CPUs, reduced to what bears on the stack and on calls.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "simulator/decoder.h"

namespace hinoki::cpu {

using Address = std::uint32_t;
using simulator::Flow;

/// A program's instructions and constants.
class Code {
 public:
  /// The initial content of memory at a run-time address, up to the end of its section.
  virtual std::span<const std::uint8_t> bytes_at(Address address) const = 0;
  virtual std::optional<std::uint32_t> word_at(Address address) const = 0;

 protected:
  ~Code() = default;
};

/// Stands for every register that is not followed. It never holds a known value.
inline constexpr int other_register = 16;
/// Holds a sum of two registers within one instruction.
inline constexpr int address_register = 17;

struct Effect {
  enum class Kind : std::uint8_t {
    clobber,      ///< to = anything
    constant,     ///< to = number
    add,          ///< to = a + number
    sum,          ///< to = a + b
    difference,   ///< to = a - b
    shift_left,   ///< to = a << number
    load,         ///< to = the word at a + number
    store,        ///< the word at a + number = b
    spoil,        ///< part of the word at a + number = anything
    table_load,   ///< to = the signed item of `number` bytes at a + b
    zero_extend,  ///< to = the low `number` bytes of a
    compare,      ///< something is compared with `number`
    compare_with  ///< something is compared with a
  };

  Kind kind;
  int to = 0;
  int a = 0;
  int b = 0;
  std::int32_t number = 0;
};

struct Instruction {
  unsigned length = 2;
  Flow flow = Flow::next;
  bool has_delay_slot = false;
  std::vector<Effect> effects{};
  std::optional<Address> target{};
  /// If control goes to a register's value, plus `target_base`.
  std::optional<int> target_register{};
  Address target_base = 0;
  /// Data among the code that it reads.
  std::optional<Address> literal{};

  void clobber(int to) { effects.push_back({Effect::Kind::clobber, to}); }
  void set(int to, std::uint32_t value) {
    effects.push_back({Effect::Kind::constant, to, 0, 0, static_cast<std::int32_t>(value)});
  }
  void add(int to, int from, std::int32_t number) {
    effects.push_back({Effect::Kind::add, to, from, 0, number});
  }
  void load(int to, int base, std::int32_t offset) {
    effects.push_back({Effect::Kind::load, to, base, 0, offset});
  }
  void store(int from, int base, std::int32_t offset) {
    effects.push_back({Effect::Kind::store, 0, base, from, offset});
  }
  void spoil(int base, std::int32_t offset) {
    effects.push_back({Effect::Kind::spoil, 0, base, 0, offset});
  }
  /// Returns the register that then holds the address.
  int index(int first, int second) {
    effects.push_back({Effect::Kind::sum, address_register, first, second});
    return address_register;
  }
};

}  // namespace hinoki::cpu
