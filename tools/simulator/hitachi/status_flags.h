#pragma once

#include <cstdint>

namespace hinoki::simulator::hitachi {

/// A flag is cleared only by reading it as 1 and then writing 0.
class StatusFlags {
 public:
  [[nodiscard]] std::uint8_t value() const { return set_; }
  [[nodiscard]] bool has(std::uint8_t mask) const { return (set_ & mask) != 0; }
  void raise(std::uint8_t mask) { set_ |= mask; }
  void clear(std::uint8_t mask) {
    set_ &= ~mask;
    seen_ &= ~mask;
  }
  std::uint8_t read() { return seen_ = set_; }
  /// Returns the flags that this cleared.
  std::uint8_t write(std::uint8_t value) {
    const std::uint8_t cleared = seen_ & ~value;
    clear(cleared);
    return cleared;
  }

 private:
  std::uint8_t set_ = 0;
  std::uint8_t seen_ = 0;
};

}  // namespace hinoki::simulator::hitachi
