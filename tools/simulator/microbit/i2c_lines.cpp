#include "simulator/microbit/i2c_lines.h"

#include "simulator/core/bits.h"

namespace hinoki::simulator::microbit {
namespace {

void set_line(Context& board, std::optional<Pin> line, bool high) {
  if (line) board.drive(*line, high ? Drive::floating : Drive::low);
}

}  // namespace

void I2cLines::claim(Context& board, std::optional<Pin> clock, std::optional<Pin> data) {
  if (clock == clock_ && data == data_) return;
  if (clock_) board.listen(*clock_, false);
  for (const std::optional<Pin>& former : {clock_, data_}) {
    if (former) board.drive(*former, Drive::released);
  }
  *this = {};
  set_line(board, clock_ = clock, true);
  set_line(board, data_ = data, true);
  if (clock_) board.listen(*clock_);
}

void I2cLines::start(const Context& board, States quarter) {
  quarter_ = quarter;
  begin(board, Symbol::start, 1, 1);
}

void I2cLines::begin(const Context& board, Symbol symbol, std::uint32_t bits, unsigned count) {
  symbol_ = symbol;
  outgoing_ = bits;
  bits_left_ = count;
  incoming_ = step_ = 0;
  next_step_ = board.now() + quarter_;
}

void I2cLines::clock_changed(Context& board) {
  if (!busy() || next_step_ != never || !clock_ || board.level(*clock_) != Level::high) return;
  next_step_ = board.now() + (symbol_ == Symbol::bits ? 1 : 2) * quarter_;
}

std::optional<std::uint32_t> I2cLines::advance(Context& board) {
  if (board.now() < next_step_) return std::nullopt;
  next_step_ = board.now() + quarter_;
  switch (step_++) {
    case 0:
      set_line(board, data_, bit(outgoing_, bits_left_ - 1));
      break;
    case 1:
      set_line(board, clock_, true);
      next_step_ = never;
      clock_changed(board);
      break;
    case 2:
      if (symbol_ == Symbol::bits) {
        incoming_ = incoming_ << 1 | (data_ && board.level(*data_) == Level::low ? 0 : 1);
      } else {
        set_line(board, data_, symbol_ == Symbol::stop);
        next_step_ += quarter_;
      }
      break;
    default:
      set_line(board, clock_, symbol_ == Symbol::stop);
      step_ = 0;
      --bits_left_;
  }
  if (busy()) return std::nullopt;
  next_step_ = never;
  return incoming_;
}

}  // namespace hinoki::simulator::microbit
