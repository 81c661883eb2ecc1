// Where a device's registers lie, and in which widths they may be accessed.
#pragma once

#include <cstdint>
#include <string_view>

namespace hinoki::simulator {

struct Span {
  enum class Fit : std::uint8_t {
    split,  ///< A wider access becomes one for each byte, the most significant first.
    exact,  ///< Any other width stops the run.
    any,    ///< The device gets each access as it is.
  };

  /// A physical address, and a number of bytes.
  std::uint32_t first;
  std::uint32_t size;
  /// The offset that the device is given for `first`.
  std::uint32_t offset = 0;
  Fit fit = Fit::any;
  /// The size of a register, in which a debugger reads it.
  unsigned width = 1;
  unsigned write_width = width;
  /// For messages. It must outlive the board.
  std::string_view name = "the register";
};

constexpr Span bytes_at(std::uint32_t first, std::uint32_t size, std::uint32_t offset = 0) {
  return {first, size, offset, Span::Fit::split};
}

constexpr Span words_at(std::uint32_t first, std::uint32_t size, std::uint32_t offset = 0) {
  return {first, size, offset, Span::Fit::exact, 4};
}

/// The board's interrupt lines that a device's `requests` lead to, from bit 0 on.
struct Lines {
  unsigned first = 0;
  unsigned count = 0;
};

}  // namespace hinoki::simulator
