#include "simulator/microbit/uart.h"

namespace hinoki::simulator::microbit {

void Uart::restart(Context& board) {
  restart_receiver(board);
  fifo_.clear();
  errors_ = 0;
  configure(board);
}

void Uart::configure(Context& board) {
  if (!is_enabled()) transmits_ = receives_ = false;
  if (is_enabled() && bit(setting(config), 0) && (selected_pin(pselcts) || selected_pin(pselrts))) {
    fault("the UART's flow control is not modelled");
  }
  const double fraction = setting(baudrate) / 0x1p32;
  set_format(board, {.baud = fraction * static_cast<double>(board.states_per_second()),
                     .parity = setting(config) >> 1 == 7 ? Parity::even : Parity::none});
  if (!transmits_) stop_sending(board);
  set_output(board, is_enabled() ? selected_pin(pseltxd) : std::nullopt);
  set_input(board, receives_ ? selected_pin(pselrxd) : std::nullopt);
}

bool Uart::trigger(Context& board, std::uint32_t task) {
  if (task > stoptx && task != suspend) return false;
  if (task == stoprx && receives_) raise(board, rxto);
  if (task != starttx && task != stoptx) receives_ = task == startrx;
  if (task != startrx && task != stoprx) transmits_ = task == starttx;
  configure(board);
  return true;
}

void Uart::offer_next(Context& board) {
  setting(received) = fifo_.front();
  raise(board, rxdrdy);
}

void Uart::take(Context& board, const Character& character) {
  const std::uint32_t flaws = (has_room() ? 0 : 1) | (character.parity_error ? 2 : 0) |
                              (character.framing_error ? 4 : 0) | (character.is_break ? 8 : 0);
  errors_ |= flaws;
  if (flaws != 0) raise(board, error);
  // In an overrun it is the byte before that is lost.
  if (!has_room()) fifo_.pop_back();
  fifo_.push_back(character.byte);
  if (fifo_.size() == 1) offer_next(board);
}

std::uint32_t Uart::read(Context& board, std::uint32_t offset, unsigned size) {
  if (offset == errorsrc) return errors_;
  const std::uint32_t value = Peripheral::read(board, offset, size);
  if (offset == received && !fifo_.empty()) {
    check_input();
    fifo_.erase(fifo_.begin());
    if (!fifo_.empty()) offer_next(board);
  }
  return value;
}

void Uart::write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) {
  if (offset == errorsrc) {
    errors_ &= ~value;
  } else if (offset == to_send) {
    if (!transmits_) fault("a byte was lost: TXD was written before ENABLE and STARTTX");
    if (is_sending()) fault("a byte was lost: TXD was written before TXDRDY");
    hand_over(board, value);
    send(board, value);
  } else {
    Peripheral::write(board, offset, size, value);
  }
}

}  // namespace hinoki::simulator::microbit
