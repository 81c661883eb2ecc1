#include "simulator/microbit/twi.h"

#include <algorithm>
#include <utility>

namespace hinoki::simulator::microbit {

void SpiOrTwi::restart(Context& board) {
  errors_ = 0;
  Spi::restart(board);
}

States SpiOrTwi::quarter_bit() const {
  switch (setting(frequency)) {
    case 0x01980000:  // 100 kHz
      return 40;
    case 0x04000000:  // 250 kHz
      return 16;
    case 0x06680000:  // 400 kHz
      return 10;
    default:
      fault("the TWI's FREQUENCY is {:#010x}, which is none of its rates", setting(frequency));
  }
}

void SpiOrTwi::setting_written(Context& board, std::uint32_t offset) {
  if (!is_twi()) {
    transfer_ = {};
    lines_.claim(board, std::nullopt, std::nullopt);
  }
  Spi::setting_written(board, offset);
  if (!is_twi()) return;
  lines_.claim(board, selected_pin(clock_pin), selected_pin(output_pin));
  transfer_.txd_is_full |= offset == txd;
  begin_symbol(board);
}

bool SpiOrTwi::trigger(Context& board, std::uint32_t task) {
  if (task == startrx || task == starttx) {
    if (!is_twi()) fault("the TWI was started before ENABLE was set");
    if (!selected_pin(clock_pin) || !selected_pin(output_pin)) {
      fault("the TWI was started before its pins were selected");
    }
    transfer_.next_reads = task == startrx;
  } else if (task == stop) {
    transfer_.must_stop = transfer_.phase != Phase::idle && transfer_.phase != Phase::stop;
  } else if (task == suspend || task == resume) {
    transfer_.must_suspend = task == suspend;
    transfer_.is_suspended &= task == suspend;
  } else {
    return false;
  }
  begin_symbol(board);
  return true;
}

void SpiOrTwi::begin_byte(Context& board) {
  if (transfer_.reads) {
    transfer_.phase = Phase::receiving;
    lines_.shift(board, 0xFF, 8);
  } else if (std::exchange(transfer_.txd_is_full, false)) {
    transfer_.phase = Phase::sending;
    lines_.shift(board, setting(txd) << 1 | 1, 9);
  } else {
    return;
  }
  raise(board, byte_boundary);
  transfer_.must_suspend |= has_short(0);
  transfer_.must_stop |= has_short(1);
}

void SpiOrTwi::begin_symbol(Context& board) {
  Transfer& now = transfer_;
  if (lines_.busy() || (now.phase == Phase::idle && !now.next_reads)) return;
  const bool must_end = now.must_stop || now.next_reads.has_value();
  // A slave that is being read lets go of the data line only once it has been refused a byte.
  const bool slave_sends =
      now.reads && (now.phase == Phase::address || now.phase == Phase::acknowledging);
  if (now.phase == Phase::start) {
    now.phase = Phase::address;
    lines_.shift(board, setting(slave_address) << 2 | (now.reads ? 3 : 1), 9);
  } else if (now.must_suspend && !now.must_stop && !slave_sends && now.phase != Phase::idle) {
    if (!std::exchange(now.is_suspended, true)) raise(board, suspended);
  } else if (now.phase == Phase::receiving) {
    if (now.rxd_is_full) return;
    now.phase = must_end ? Phase::refused : Phase::acknowledging;
    lines_.shift(board, must_end ? 1 : 0, 1);
  } else if (slave_sends || (!must_end && now.phase != Phase::refused)) {
    begin_byte(board);
  } else if (std::exchange(now.must_stop, false)) {
    now = {.phase = Phase::stop, .next_reads = now.next_reads};
    lines_.stop(board);
  } else if (now.next_reads) {
    now.phase = Phase::start;
    now.reads = *now.next_reads;
    now.next_reads.reset();
    lines_.start(board, quarter_bit());
  }
}

void SpiOrTwi::finish_symbol(Context& board, std::uint32_t bits) {
  const Phase phase = transfer_.phase;
  if (phase == Phase::sending) raise(board, txdsent);
  if ((phase == Phase::address || phase == Phase::sending) && bit(bits, 0)) {
    errors_ |= phase == Phase::address ? 2 : 4;
    transfer_.phase = Phase::refused;
    raise(board, error);
  } else if (phase == Phase::receiving) {
    setting(rxd) = bits;
    transfer_.rxd_is_full = true;
    raise(board, ready);
  } else if (phase == Phase::stop) {
    transfer_.phase = Phase::idle;
    raise(board, stopped);
  }
}

void SpiOrTwi::advance(Context& board, States from) {
  Spi::advance(board, from);
  if (const std::optional<std::uint32_t> bits = lines_.advance(board)) {
    finish_symbol(board, *bits);
    begin_symbol(board);
  }
}

States SpiOrTwi::next_event(const Context& board) const {
  return std::min(Spi::next_event(board), lines_.next_event());
}

std::uint32_t SpiOrTwi::read(Context& board, std::uint32_t offset, unsigned size) {
  if (offset == errorsrc) return errors_;
  if (offset == rxd && std::exchange(transfer_.rxd_is_full, false)) begin_symbol(board);
  return Spi::read(board, offset, size);
}

void SpiOrTwi::write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) {
  if (offset == errorsrc) {
    errors_ &= ~value;
  } else {
    Spi::write(board, offset, size, value);
  }
}

}  // namespace hinoki::simulator::microbit
