#pragma once

#include <utility>

#include "simulator/parts/cells.h"
#include "simulator/parts/i2c_slave.h"

namespace hinoki::simulator {

/// An I2C EEPROM with two address bytes, as the 24LC32 to 24LC512 are.
class Eeprom : public I2cSlave {
 public:
  Eeprom(const Wiring& wiring, Cells::Bytes contents, std::size_t page_size)
      : I2cSlave(wiring), cells_(std::move(contents), page_size), page_size_(page_size) {}

  [[nodiscard]] const Cells& cells() const { return cells_; }

 private:
  static constexpr Duration write_cycle = std::chrono::milliseconds(5);

  bool addressed(Context& board, bool /*for_reading*/) override {
    address_bytes_ = 0;
    page_.clear();
    return !cells_.is_busy(board);
  }
  void take_byte(Context& /*board*/, std::uint8_t byte) override {
    if (address_bytes_ < 2) {
      address_ = (address_bytes_++ == 0 ? byte << 8 : address_ | byte) % cells_.bytes().size();
      return;
    }
    if (page_.empty()) {
      const auto old = std::span(cells_.bytes()).subspan(page_start(), page_size_);
      page_.assign(old.begin(), old.end());
    }
    page_[address_ % page_size_] = byte;
    address_ = page_start() + (address_ + 1) % page_size_;
  }
  std::uint8_t give_byte(Context& /*board*/) override {
    return cells_.bytes()[std::exchange(address_, (address_ + 1) % cells_.bytes().size())];
  }
  // The chip renews the whole page however few bytes were sent, so a power cut can spoil them all.
  void ended(Context& board, bool stopped) override {
    if (!stopped || page_.empty()) return;
    cells_.erase(board, page_start(), page_size_, {});
    cells_.program(board, page_start(), std::exchange(page_, {}), write_cycle);
  }
  void powered(Context& board) override {
    cells_.lose_power(board);
    address_ = 0;
  }

  [[nodiscard]] std::size_t page_start() const { return address_ - address_ % page_size_; }

  Cells cells_;
  std::size_t page_size_;
  std::size_t address_ = 0;
  unsigned address_bytes_ = 0;
  /// What the page is to hold, once the transfer has brought data.
  Cells::Bytes page_;
};

}  // namespace hinoki::simulator
