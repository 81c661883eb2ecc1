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
/// Holds an intermediate value within one instruction.
inline constexpr int address_register = 17;
/// From here on a decoder may keep what it likes, such as the parts of registers.
inline constexpr int first_private_register = 18;
inline constexpr int register_count = first_private_register + 24;

/// An address must not get lost on its way, however it is cut up, so an effect names all its
/// inputs.
struct Effect {
  enum class Kind : std::uint8_t {
    clobber,      ///< to = a number that is made from no general register
    constant,     ///< to = number
    copy,         ///< to = a
    add,          ///< to = a + number
    add_within,   ///< to = a, with number added to the bits in the mask `size`, without a carry out
    sum,          ///< to = a + b
    difference,   ///< to = a - b
    shift_left,   ///< to = a << number
    product,      ///< to = a * b
    mix,          ///< to = anything else that is made from a and b
    load,         ///< to = the `size` bytes at a + number
    store,        ///< the `size` bytes at a + number = b
    table_load,   ///< to = the signed item of `size` bytes at a + b
    zero_extend,  ///< to = the low `size` bytes of a
    compare,      ///< something is compared with `number`
    compare_with  ///< something is compared with a
  };

  Kind kind;
  int to = other_register;
  int a = other_register;
  int b = other_register;
  std::int32_t number = 0;
  int size = 4;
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
    effects.push_back(
        {.kind = Effect::Kind::constant, .to = to, .number = static_cast<std::int32_t>(value)});
  }
  void copy(int to, int from) { effects.push_back({Effect::Kind::copy, to, from}); }
  void add(int to, int from, std::int32_t number) {
    effects.push_back({Effect::Kind::add, to, from, other_register, number});
  }
  void shift_left(int to, int from, int bits) {
    effects.push_back({Effect::Kind::shift_left, to, from, other_register, bits});
  }
  void mix(int to, int first, int second = other_register) {
    effects.push_back({Effect::Kind::mix, to, first, second});
  }
  void negate(int to, int from) {
    set(address_register, 0);
    effects.push_back({Effect::Kind::difference, to, address_register, from});
  }
  void load(int to, int base, std::int32_t offset, int size = 4) {
    effects.push_back({Effect::Kind::load, to, base, other_register, offset, size});
  }
  void store(int from, int base, std::int32_t offset, int size = 4) {
    effects.push_back({Effect::Kind::store, other_register, base, from, offset, size});
  }
  /// Returns the register that then holds the address.
  int index(int first, int second) {
    effects.push_back({Effect::Kind::sum, address_register, first, second});
    return address_register;
  }
};

}  // namespace hinoki::cpu
