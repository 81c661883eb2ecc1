#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "simulator/core/bits.h"
#include "simulator/core/device.h"

namespace hinoki::simulator {

/// The SPI protocol, most significant bit first, for a part that is selected by a low level.
class SpiSlave : public Device {
 public:
  using Bytes = std::vector<std::uint8_t>;
  struct Wiring {
    Pin sck;
    Pin mosi;
    Pin miso;
    Pin cs;
    /// True for modes 0 and 3, and false for 1 and 2.
    bool samples_on_rise = true;
  };

  explicit SpiSlave(const Wiring& wiring) : wiring_(wiring) {}

  void connect(Context& board) override {
    board.listen(wiring_.sck);
    board.listen(wiring_.cs);
  }
  void reset(Context& board, ResetKind kind) override {
    if (kind != ResetKind::power_on) return;
    selected_ = false;
    board.drive(wiring_.miso, Drive::released);
    powered(board);
  }
  void pin_changed(Context& board, Pin /*pin*/) override {
    const bool clocked = std::exchange(sck_, board.level(wiring_.sck) == Level::high) != sck_;
    if (std::exchange(selected_, board.level(wiring_.cs) == Level::low) != selected_) {
      selected_ ? begin(board) : end(board);
    } else if (selected_ && clocked) {
      sck_ == wiring_.samples_on_rise ? sample(board) : show_bit(board);
    }
  }

 protected:
  /// The byte to send while the one after `received` comes in. With none, the output floats.
  virtual std::optional<std::uint8_t> reply(Context& board, const Bytes& received) = 0;
  /// The part was deselected after a whole number of bytes.
  virtual void ended(Context& /*board*/, const Bytes& /*received*/) {}
  virtual void powered(Context& /*board*/) {}

 private:
  void begin(Context& board) {
    received_.clear();
    bits_ = 0;
    sending_ = reply(board, received_);
    show_bit(board);
  }
  void end(Context& board) {
    board.drive(wiring_.miso, Drive::released);
    if (bits_ == 0) ended(board, received_);
  }
  void sample(Context& board) {
    byte_ = byte_ << 1 | (board.level(wiring_.mosi) == Level::high ? 1 : 0);
    bits_ = (bits_ + 1) % 8;
    if (bits_ != 0) return;
    received_.push_back(byte_);
    sending_ = reply(board, received_);
  }
  void show_bit(Context& board) const {
    board.drive(wiring_.miso, sending_ ? push_pull(bit(*sending_, 7 - bits_)) : Drive::released);
  }

  Wiring wiring_;
  bool selected_ = false;
  bool sck_ = false;
  unsigned bits_ = 0;
  std::uint8_t byte_ = 0;
  Bytes received_;
  std::optional<std::uint8_t> sending_;
};

}  // namespace hinoki::simulator
