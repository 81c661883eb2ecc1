#include "simulator/parts/i2c_slave.h"

#include <utility>

#include "simulator/core/bits.h"

namespace hinoki::simulator {

void I2cSlave::connect(Context& board) {
  board.listen(wiring_.sda);
  board.listen(wiring_.scl);
  if (wiring_.pull_ups) board.drive(wiring_.scl, Drive::pull_up);
  sda_ = board.level(wiring_.sda) != Level::low;
  scl_ = board.level(wiring_.scl) != Level::low;
}

void I2cSlave::reset(Context& board, ResetKind kind) {
  if (kind != ResetKind::power_on) return;
  phase_ = Phase::idle;
  selected_ = false;
  pull_data(board, false);
  powered(board);
}

void I2cSlave::pull_data(Context& board, bool low) const {
  const Drive let_go = wiring_.pull_ups ? Drive::pull_up : Drive::released;
  board.drive(wiring_.sda, low ? Drive::low : let_go);
}

void I2cSlave::pin_changed(Context& board, Pin /*pin*/) {
  // A line that nothing pulls up keeps its charge.
  const auto follow = [&](Pin pin, bool& high) {
    const Level level = board.level(pin);
    return level != Level::floating && std::exchange(high, level == Level::high) != high;
  };
  const bool data_changed = follow(wiring_.sda, sda_);
  if (!follow(wiring_.scl, scl_)) {
    if (data_changed && scl_) start_or_stop(board);
  } else if (phase_ != Phase::idle) {
    scl_ ? clock_rose(board) : clock_fell(board);
  }
}

void I2cSlave::start_or_stop(Context& board) {
  // The master raises the clock once more on its way to a stop.
  if (std::exchange(selected_, false)) ended(board, sda_ && clocks_ <= 1);
  phase_ = sda_ ? Phase::idle : Phase::address;
  clocks_ = 0;
}

void I2cSlave::clock_rose(const Context& board) {
  if (++clocks_ == 1) first_clock_ = board.now();
  if (clocks_ == 9) {
    acknowledged_ = !sda_;
  } else if (phase_ != Phase::giving) {
    byte_ = byte_ << 1 | (sda_ ? 1 : 0);
  }
  if (clocks_ != 9) return;
  // The nRF51's "400 kHz" is 410, which parts do take.
  constexpr double fastest = 420e3;
  const double rate = 8.0 * static_cast<double>(board.states_per_second()) /
                      static_cast<double>(board.now() - first_clock_);
  if (rate > fastest) {
    fault("the I2C part at {:#04x} was clocked at {:.0f} kHz, and takes 400 at most",
          wiring_.address, rate / 1000);
  }
}

bool I2cSlave::acknowledges(Context& board) {
  if (phase_ == Phase::taking) take_byte(board, byte_);
  if (phase_ != Phase::address) return phase_ == Phase::taking;
  selected_ = byte_ >> 1 == wiring_.address && addressed(board, bit(byte_, 0));
  if (!selected_) phase_ = Phase::idle;
  return selected_;
}

void I2cSlave::clock_fell(Context& board) {
  if (clocks_ == 8) {
    pull_data(board, acknowledges(board));
    return;
  }
  if (clocks_ == 9) {
    clocks_ = 0;
    if (phase_ == Phase::address) phase_ = bit(byte_, 0) ? Phase::giving : Phase::taking;
    if (phase_ == Phase::giving && !acknowledged_) phase_ = Phase::idle;
    if (phase_ == Phase::giving) byte_ = give_byte(board);
  }
  pull_data(board, phase_ == Phase::giving && !bit(byte_, 7 - clocks_));
}

}  // namespace hinoki::simulator
