#include "simulator/hitachi/sci.h"

#include <algorithm>
#include <utility>

#include "simulator/core/bits.h"

namespace hinoki::simulator::hitachi {
namespace {

/// The clocks in a quarter of a synchronous bit, or in a 32nd of an asynchronous one.
unsigned rate_divisor(std::uint8_t mode, std::uint8_t bit_rate) {
  return (bit_rate + 1U) << 2 * (mode & 3);
}

}  // namespace

LineFormat asynchronous_format(double clock_hz, std::uint8_t mode, std::uint8_t bit_rate) {
  const Parity parity = bit(mode, 4) ? Parity::odd : Parity::even;
  return {.baud = clock_hz / 32 / rate_divisor(mode, bit_rate),
          .data_bits = bit(mode, 6) ? 7U : 8U,
          .parity = bit(mode, 5) ? parity : Parity::none,
          .stop_bits = bit(mode, 3) ? 2U : 1U};
}

void Sci::connect(Context& board) {
  SerialPort::connect(board);
  clock_pin_ = board.pin(clock_name_);
}

void Sci::reset(Context& board, ResetKind /*kind*/) {
  drop_input(board);
  write_control(board, 0);
  state_ = {};
  state_.status.raise(tdre);
  configure(board);
}

void Sci::drop_input(Context& board) {
  if (restart_receiver(board) && std::exchange(state_.unread, false)) state_.status.clear(rdrf);
}

void Sci::configure(Context& board) {
  const auto clock_hz = static_cast<double>(board.states_per_second() >> clock_shift_);
  set_format(board, asynchronous_format(clock_hz, state_.smr, state_.brr));
  set_output(board, enabled(te) ? std::optional(txd()) : std::nullopt);
  set_input(board, enabled(re) && !synchronous() ? std::optional(rxd()) : std::nullopt);
  if (!enabled(re) || synchronous()) {
    board.drive(rxd(), enabled(re) ? Drive::floating : Drive::released);
  }
  if (!shifter_.busy()) board.drive(clock_pin_, synchronous() ? Drive::high : Drive::released);
}

std::uint8_t Sci::on_line(std::uint8_t byte) const {
  if ((state_.scmr & inverted) != 0) byte = ~byte;
  if ((state_.scmr & highest_bit_first) == 0) return byte;
  std::uint8_t reversed = 0;
  for (unsigned place = 0; place < 8; ++place) reversed |= (byte >> place & 1) << (7 - place);
  return reversed;
}

void Sci::advance(Context& board, States from) {
  SerialPort::advance(board, from);
  if (const std::optional<std::uint8_t> byte = shifter_.advance(board)) {
    if (enabled(re)) take(board, {*byte});
    shift_next(board);
  }
}

States Sci::next_event(const Context& board) const {
  return std::min(SerialPort::next_event(board), shifter_.next_event());
}

void Sci::take(Context& /*board*/, const Character& character) {
  if (state_.status.has(errors)) return;
  const std::uint8_t flaws =
      (character.framing_error ? fer : 0) | (character.parity_error ? per : 0);
  if (state_.status.has(rdrf)) {
    state_.status.raise(orer | flaws);
    return;
  }
  state_.rdr = on_line(character.byte);
  state_.unread = flaws == 0 && !synchronous();
  state_.status.raise(flaws == 0 ? rdrf : flaws);
}

void Sci::shift_next(Context& board) {
  if (is_sending() || shifter_.busy()) return;
  const bool has_byte = !state_.status.has(tdre);
  if (!synchronous()) {
    if (has_byte) send(board, on_line(state_.tdr));
  } else if (state_.status.has(errors)) {
    return;
  } else if (has_byte || (enabled(re) && !enabled(te))) {
    const States half_bit = States{2} * rate_divisor(state_.smr, state_.brr) << clock_shift_;
    shifter_.start(board,
                   {.clock = clock_pin_,
                    .output = enabled(te) ? std::optional(txd()) : std::nullopt,
                    .input = rxd(),
                    .half_bit = half_bit,
                    .idles_high = true,
                    .samples_on_second_edge = true,
                    .lowest_bit_first = true},
                   on_line(state_.tdr));
  }
  state_.status.raise(tdre);
}

bool Sci::transmit_ended() const {
  return !enabled(te) || (state_.status.has(tdre) && !is_sending() && !shifter_.busy());
}

std::uint32_t Sci::requests() const {
  if (!enabled(rie | tie | teie)) return 0;
  const auto request = [&](std::uint8_t enable, bool condition) {
    return enabled(enable) && condition ? 1U : 0U;
  };
  return request(rie, state_.status.has(errors)) | request(rie, state_.status.has(rdrf)) << 1 |
         request(tie, state_.status.has(tdre)) << 2 | request(teie, transmit_ended()) << 3;
}

std::uint32_t Sci::read(Context& /*board*/, std::uint32_t offset, unsigned /*size*/) {
  switch (offset) {
    case smr:
      return state_.smr;
    case brr:
      return state_.brr;
    case scr:
      return state_.scr;
    case tdr:
      return state_.tdr;
    case ssr:
      return state_.status.read() | (transmit_ended() ? tend : 0);
    case rdr:
      if (std::exchange(state_.unread, false)) check_input();
      return state_.rdr;
    default:
      return state_.scmr;
  }
}

void Sci::write_control(Context& board, std::uint8_t value) {
  if ((value & external_clock) != 0) fault("the SCI's external clock is not modelled");
  const std::uint8_t changed = std::exchange(state_.scr, value) ^ value;
  if ((changed & (te | re)) == 0) return;
  if ((changed & re) != 0 && !enabled(re)) drop_input(board);
  if ((changed & te) != 0 && !enabled(te)) {
    state_.status.raise(tdre);
    stop_sending(board);
  }
  if ((changed & ~value & (te | re)) != 0) shifter_.stop();
  configure(board);
  shift_next(board);
}

void Sci::write_status(Context& board, std::uint8_t value) {
  const std::uint8_t cleared = state_.status.write(enabled(te) ? value : value | tdre);
  if ((cleared & tdre) != 0 && !synchronous()) hand_over(board, on_line(state_.tdr));
  // A break gives one framing error after another.
  if ((cleared & fer) != 0) look_for_start(board);
  shift_next(board);
}

void Sci::write(Context& board, std::uint32_t offset, unsigned /*size*/, std::uint32_t value) {
  switch (offset) {
    case smr:
    case brr:
      if (offset == smr &&
          (value & (synchronous_mode | multiprocessor_mode)) == multiprocessor_mode) {
        fault("the SCI's multiprocessor mode is not modelled");
      }
      drop_input(board);
      (offset == smr ? state_.smr : state_.brr) = value;
      configure(board);
      break;
    case scr:
      write_control(board, value);
      break;
    case tdr:
      if (!state_.status.has(tdre)) fault("a byte was lost: TDR was written while TDRE was 0");
      state_.tdr = value;
      break;
    case ssr:
      write_status(board, value);
      break;
    case scmr:
      if ((value & smart_card) != 0) fault("the SCI's smart card mode is not modelled");
      state_.scmr = value | State().scmr;
      break;
    default:
      break;
  }
}

}  // namespace hinoki::simulator::hitachi
