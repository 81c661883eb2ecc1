#pragma once

// What the H8's peripherals have in common: counters with compare registers, and their pins.

#include <cstdint>
#include <optional>
#include <utility>

#include "simulator/core/bits.h"
#include "simulator/core/device.h"
#include "simulator/hitachi/status_flags.h"

namespace hinoki::simulator::aki_h8 {

using hitachi::StatusFlags;

/// The arithmetic of a counter that goes up to `last` and then to 0. One that is already past
/// `last` goes on to `top` first. A compare match happens as the counter leaves the value.
struct Cycle {
  std::uint32_t count;
  std::uint32_t last;
  std::uint32_t top;

  /// The number of pulses up to the next match with `value`, or `never`.
  [[nodiscard]] std::uint64_t pulses_to(std::uint32_t value) const {
    if (value >= count && value <= end()) return value - count + 1;
    return value <= last ? end() - count + 1 + value + 1 : never;
  }
  [[nodiscard]] std::uint32_t after(std::uint64_t pulses) const {
    if (pulses <= end() - count) return count + static_cast<std::uint32_t>(pulses);
    return static_cast<std::uint32_t>((pulses - (end() - count + 1)) % (last + 1));
  }
  [[nodiscard]] std::uint32_t end() const { return count <= last ? last : top; }
};

/// What a compare match does to a pin, by the code that both kinds of timer use: nothing, low, high
/// or toggle.
constexpr bool level_after(unsigned code, bool high) {
  return code == 0 ? high : code == 3 ? !high : code == 2;
}

/// Whether an edge is one that `code` selects: 0 is rising, 1 falling, and the others both.
constexpr bool is_selected_edge(unsigned code, bool rising) {
  return code > 1 || rising == (code == 0);
}

/// Up to eight consecutive pins of a timer. It listens only to those that it needs, since an output
/// that has a listener costs an event for each edge. An input that floats is high.
class TimerInputs {
 public:
  void connect(Pin first) { first_ = first; }
  void listen(Context& board, std::uint8_t wanted) {
    const unsigned changed = std::exchange(wanted_, wanted) ^ wanted;
    for (unsigned place = 0; changed >> place != 0; ++place) {
      if (!bit(changed, place)) continue;
      board.listen(first_ + place, bit(wanted, place));
      low_ = with_bits(low_, 1U << place, board.level(first_ + place) == Level::low);
    }
  }
  /// The pin's place, if it is among these and has had an edge.
  std::optional<unsigned> take_edge(Context& board, Pin pin) {
    const unsigned place = pin - first_;
    if (place >= 8 || !bit(wanted_, place) || (board.level(pin) != Level::low) == is_high(place)) {
      return std::nullopt;
    }
    low_ ^= 1U << place;
    return place;
  }
  [[nodiscard]] bool is_high(unsigned place) const { return !bit(low_, place); }
  [[nodiscard]] Pin pin(unsigned place) const { return first_ + place; }

 private:
  Pin first_{};
  std::uint8_t wanted_ = 0;
  std::uint8_t low_ = 0;
};

}  // namespace hinoki::simulator::aki_h8
