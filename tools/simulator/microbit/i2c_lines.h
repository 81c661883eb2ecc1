#pragma once

#include <cstdint>
#include <optional>

#include "simulator/core/device.h"

namespace hinoki::simulator::microbit {

/// A master's side of SCL and SDA. It sends one symbol at a time, in quarters of a bit, and waits
/// for a slave that holds the clock. Between symbols it holds the clock low itself.
class I2cLines {
 public:
  void claim(Context& board, std::optional<Pin> clock, std::optional<Pin> data);

  // These begin a symbol.
  void start(const Context& board, States quarter);
  void stop(const Context& board) { begin(board, Symbol::stop, 0, 1); }
  /// The highest of the `count` bits goes first. A 1 leaves the line to the slave.
  void shift(const Context& board, std::uint32_t bits, unsigned count) {
    begin(board, Symbol::bits, bits, count);
  }

  [[nodiscard]] bool busy() const { return bits_left_ != 0; }
  [[nodiscard]] States next_event() const { return next_step_; }
  /// Once the symbol has ended, gives the bits that were on the line.
  std::optional<std::uint32_t> advance(Context& board);
  void clock_changed(Context& board);

 private:
  enum class Symbol : std::uint8_t { start, bits, stop };

  void begin(const Context& board, Symbol symbol, std::uint32_t bits, unsigned count);

  std::optional<Pin> clock_;
  std::optional<Pin> data_;
  States quarter_ = 1;
  Symbol symbol_ = Symbol::bits;
  std::uint32_t outgoing_ = 0;
  std::uint32_t incoming_ = 0;
  unsigned bits_left_ = 0;
  unsigned step_ = 0;
  /// `never` in the middle of a symbol means that the clock has yet to rise.
  States next_step_ = never;
};

}  // namespace hinoki::simulator::microbit
