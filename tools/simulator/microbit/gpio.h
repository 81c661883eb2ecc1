#pragma once

#include <array>
#include <cstdint>

#include "simulator/microbit/gpiote.h"

namespace hinoki::simulator::microbit {

/// The port. An input that floats reads high, but meets neither level of SENSE.
class Gpio : public Device {
 public:
  static constexpr std::uint32_t base = 0x50000000;
  static constexpr unsigned pin_count = 32;

  Gpio(Pin first_pin, Handle<Gpiote> gpiote) : first_pin_(first_pin), gpiote_(gpiote) {}

  void reset(Context& board, ResetKind kind) override;
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  [[nodiscard]] Rank rank() const override { return Rank::port; }
  void pin_changed(Context& board, Pin pin) override { sense(board, pin - first_pin_); }

 private:
  [[nodiscard]] std::uint32_t directions() const;
  void drive(Context& board, unsigned number) const;
  void configure(Context& board, unsigned number, std::uint32_t value);
  void sense(Context& board, unsigned number);

  Pin first_pin_;
  Handle<Gpiote> gpiote_;
  std::uint32_t out_ = 0;
  /// PIN_CNF.
  std::array<std::uint32_t, pin_count> configurations_{};
  /// The pins that are at the level that they sense.
  std::uint32_t detected_ = 0;
};

}  // namespace hinoki::simulator::microbit
