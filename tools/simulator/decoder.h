#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hinoki::simulator {

/// Where control goes after an instruction.
enum class Flow : std::uint8_t {
  next,
  branch,  ///< To the target or to the next instruction.
  jump,
  call,
  return_from_call,
  return_from_exception,
  trap,
  undefined,
};

struct DecodedOperand {
  enum class Mode : std::uint8_t {
    label,  ///< An address in the program, which Decoded has as its `target` or `literal`.
    direct,
    immediate,
    at,       ///< The memory at `base` + `number`.
    indexed,  ///< The memory at `base` + `index`.
    increment,
    decrement,
  };

  Mode mode = Mode::label;
  /// A general register, or the one that it is part of. Nothing for any other register.
  std::optional<int> base{};
  std::int64_t number = 0;
  int index = 0;
  /// A bit for each byte of a direct `base` that it names, from the lowest.
  unsigned bytes = 0xF;

  [[nodiscard]] bool is_direct() const { return mode == Mode::direct; }
  [[nodiscard]] bool is_memory() const { return mode >= Mode::at; }
};

/// What a CPU's `decode` gives, from the table that drives its execution.
struct Decoded {
  /// For people, in the GNU assembler's syntax, such as "mov.l @r15+,r8".
  std::string text;
  unsigned length = 2;
  Flow flow = Flow::undefined;
  /// The next instruction runs before control moves.
  bool has_delay_slot = false;
  /// Absent where a register or memory holds it.
  std::optional<std::uint32_t> target{};
  /// The address that a PC-relative load or `mova` names.
  std::optional<std::uint32_t> literal{};
  /// The mnemonic without its size, such as "mov".
  std::string_view name{};
  /// The bytes that the mnemonic names, or 0.
  int size = 0;
  /// In the assembler's order.
  std::vector<DecodedOperand> operands{};

  /// Sets `name` and `size` from a Renesas mnemonic, such as "mov.l".
  void name_after(std::string_view mnemonic) {
    name = mnemonic.substr(0, mnemonic.find('.'));
    if (mnemonic.ends_with(".b")) size = 1;
    if (mnemonic.ends_with(".w")) size = 2;
    if (mnemonic.ends_with(".l")) size = 4;
  }
};

}  // namespace hinoki::simulator
