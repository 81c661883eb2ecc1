#pragma once

#include <cstdint>
#include <optional>

#include "simulator/core/bits.h"
#include "simulator/core/device.h"

namespace hinoki::simulator {

/// The shift register of an SPI master, which clocks one byte out and another in.
class SpiShifter {
 public:
  struct Setup {
    std::optional<Pin> clock{};
    std::optional<Pin> output{};
    std::optional<Pin> input{};
    States half_bit = 1;
    /// CPOL and CPHA.
    bool idles_high = false;
    bool samples_on_second_edge = false;
    bool lowest_bit_first = false;
  };

  void start(Context& board, const Setup& setup, std::uint8_t byte) {
    setup_ = setup;
    outgoing_ = byte;
    incoming_ = edge_ = 0;
    next_edge_ = board.now() + setup.half_bit;
    if (!setup.samples_on_second_edge) put_bit(board, 0);
  }
  void stop() { next_edge_ = never; }
  [[nodiscard]] bool busy() const { return next_edge_ != never; }
  [[nodiscard]] States next_event() const { return next_edge_; }

  /// Gives the byte that came in, once it is whole. An input that floats reads high.
  std::optional<std::uint8_t> advance(Context& board) {
    if (board.now() < next_edge_) return std::nullopt;
    const unsigned edge = edge_++;
    const bool second = edge % 2 != 0;
    if (second != setup_.samples_on_second_edge) {
      if (edge_ < 16) put_bit(board, edge_ / 2);
    } else if (!setup_.input || board.level(*setup_.input) != Level::low) {
      incoming_ |= 1U << place_of(edge / 2);
    }
    if (setup_.clock) board.drive(*setup_.clock, push_pull(second == setup_.idles_high));
    next_edge_ = edge_ < 16 ? next_edge_ + setup_.half_bit : never;
    return busy() ? std::nullopt : std::optional(incoming_);
  }

 private:
  [[nodiscard]] unsigned place_of(unsigned count) const {
    return setup_.lowest_bit_first ? count : 7 - count;
  }
  void put_bit(Context& board, unsigned count) const {
    if (setup_.output) board.drive(*setup_.output, push_pull(bit(outgoing_, place_of(count))));
  }

  Setup setup_;
  std::uint8_t outgoing_ = 0;
  std::uint8_t incoming_ = 0;
  unsigned edge_ = 0;
  States next_edge_ = never;
};

}  // namespace hinoki::simulator
