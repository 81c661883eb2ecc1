#pragma once

#include <array>
#include <cstdint>

namespace hinoki::simulator::aki_h8 {

/// A 93C46 with 16-bit words, seen at its four pins. A write takes no time.
class SerialEeprom {
 public:
  using Words = std::array<std::uint16_t, 64>;

  explicit SerialEeprom(const Words& words) : words_(words) {}

  void set_pins(bool selected, bool clock, bool input);
  [[nodiscard]] bool output() const { return output_; }
  /// Each word holds its low byte first.
  [[nodiscard]] std::uint8_t byte(unsigned index) const {
    return static_cast<std::uint8_t>(words_[index / 2] >> index % 2 * 8);
  }

 private:
  void take_bit(bool input);
  void store(std::uint16_t value);
  [[nodiscard]] unsigned opcode() const { return command_ >> 6 & 3; }
  [[nodiscard]] unsigned address() const { return command_ & 0x3F; }

  Words words_;
  bool clock_ = false;
  bool output_ = true;
  bool may_write_ = false;
  /// Counted from the start bit.
  unsigned bits_ = 0;
  unsigned command_ = 0;
  std::uint16_t data_ = 0;
};

}  // namespace hinoki::simulator::aki_h8
