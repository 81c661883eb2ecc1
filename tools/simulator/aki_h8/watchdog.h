#pragma once

#include <array>
#include <cstdint>

#include "simulator/aki_h8/counting.h"
#include "simulator/core/bits.h"
#include "simulator/core/device.h"

namespace hinoki::simulator::aki_h8 {

class Watchdog : public Device {
 public:
  static constexpr std::uint32_t address_count = 4;

  /// WRST survives the reset that set it.
  void reset(Context& /*board*/, ResetKind kind) override {
    *this = {};
    if (kind == ResetKind::watchdog) reset_flag_.raise(flag);
  }

  std::uint32_t read(Context& /*board*/, std::uint32_t offset, unsigned size) override {
    const std::uint32_t first = read_byte(offset);
    return size == 1 ? first : first << 8 | read_byte(offset + 1);
  }

  /// Writes are words, whose upper byte is a key that selects the register.
  void write(Context& /*board*/, std::uint32_t offset, unsigned size, std::uint32_t word) override {
    const std::uint32_t key = word >> 8;
    const auto value = static_cast<std::uint8_t>(word);
    if (size != 2 || (key != 0xA5 && key != 0x5A)) {
      fault(
          "the watchdog ignores the write of {:#x}: it needs a word that starts with 0xA5 or 0x5A",
          word);
    }
    if (offset == 2) {
      if (word == 0xA500) reset_flag_.clear(flag);
    } else if (key == 0x5A) {
      count_ = value;
    } else {
      overflow_.write(value);
      control_ = value & 0x67;
      if (!running()) count_ = 0;
    }
  }

  void advance(Context& board, States from) override {
    if (!running()) return;
    const std::uint64_t count = count_ + clock().counts(from, board.now());
    count_ = count & 0xFF;
    if (count <= 0xFF) return;
    if (resets()) throw ChipReset{ResetKind::watchdog, "the watchdog timer overflowed", true};
    overflow_.raise(flag);
  }
  [[nodiscard]] States next_event(const Context& board) const override {
    return running() && (resets() || requests() == 0) ? clock().time_of(board.now(), 0x100 - count_)
                                                      : never;
  }
  [[nodiscard]] std::uint32_t requests() const override { return overflow_.has(flag) ? 1 : 0; }
  bool force(Context& /*board*/, unsigned /*line*/) override {
    if (!running() || resets()) return false;
    count_ = 0;
    overflow_.raise(flag);
    return true;
  }

 private:
  static constexpr std::uint8_t flag = 0x80;

  std::uint8_t read_byte(std::uint32_t offset) {
    if (offset == 0) return overflow_.read() | control_ | 0x18;
    if (offset == 1) return count_;
    return offset == 3 ? reset_flag_.read() | 0x3F : 0xFF;
  }
  [[nodiscard]] bool running() const { return bit(control_, 5); }
  [[nodiscard]] bool resets() const { return bit(control_, 6); }
  [[nodiscard]] Prescaler clock() const {
    constexpr std::array<unsigned, 8> shifts{1, 5, 6, 7, 8, 9, 11, 12};
    return {shifts[control_ & 7]};
  }

  std::uint8_t control_ = 0;
  std::uint8_t count_ = 0;
  StatusFlags overflow_;
  StatusFlags reset_flag_;
};

}  // namespace hinoki::simulator::aki_h8
