// The bits of an asynchronous serial line, as a sender makes them and a receiver samples them.
#pragma once

#include <cstdint>
#include <optional>

#include "simulator/core/events.h"
#include "simulator/messages.h"

namespace hinoki::simulator {

/// What a receiver made of one frame.
struct Character {
  std::uint8_t byte = 0;
  bool parity_error = false;
  bool framing_error = false;
  /// The line was low throughout.
  bool is_break = false;
};

/// A format, with its rate as a number of states.
struct Framing {
  LineFormat format{};
  double bit_time = 1;

  static Framing of(const LineFormat& format, std::uint64_t states_per_second);

  /// The place of the first stop bit. The start bit's is 0.
  [[nodiscard]] unsigned stop_place() const {
    return 1 + format.data_bits + (format.parity != Parity::none ? 1 : 0);
  }
  [[nodiscard]] unsigned length() const { return stop_place() + format.stop_bits; }
  [[nodiscard]] States time_of(double bits) const;
  /// The line's levels, the start bit lowest. All from the stop bit on are 1.
  [[nodiscard]] std::uint32_t encode(std::uint8_t byte) const;
  [[nodiscard]] Character decode(std::uint32_t levels) const;
};

class FrameSender {
 public:
  void start(States now, const Framing& framing, std::uint8_t byte);
  void stop() { *this = {}; }
  /// True if the frame has just ended.
  bool advance(States now);

  [[nodiscard]] bool busy() const { return end_ != never; }
  [[nodiscard]] bool is_high() const { return (levels_ >> place_ & 1) != 0; }
  [[nodiscard]] States end() const { return end_; }
  /// The next edge, or else the end.
  [[nodiscard]] States next_edge() const;
  /// The last frame's byte, to a receiver that is set up like this.
  [[nodiscard]] std::uint8_t heard_with(const Framing& receiver) const;

 private:
  Framing framing_;
  std::uint32_t levels_ = ~0U;
  unsigned place_ = 0;
  States start_ = 0;
  States next_place_ = never;
  States end_ = never;
};

/// Samples the middle of each bit, up to the first stop bit.
class FrameSampler {
 public:
  void start(States now, const Framing& framing);
  void stop() { end_ = never; }
  /// The line has had this level since the last call.
  std::optional<Character> advance(States now, bool high);

  [[nodiscard]] bool busy() const { return end_ != never; }
  [[nodiscard]] States end() const { return end_; }

 private:
  Framing framing_;
  std::uint32_t levels_ = 0;
  unsigned place_ = 0;
  States start_ = 0;
  States end_ = never;
};

}  // namespace hinoki::simulator
