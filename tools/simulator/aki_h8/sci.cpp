#include "simulator/aki_h8/sci.h"

#include <algorithm>
#include <utility>

#include "simulator/core/bits.h"

namespace hinoki::simulator::aki_h8 {
namespace {

// SSR.
constexpr std::uint8_t tdre = 0x80;
constexpr std::uint8_t rdrf = 0x40;
constexpr std::uint8_t orer = 0x20;
constexpr std::uint8_t tend = 0x04;

// Bit numbers in SCR and SMR.
constexpr unsigned scr_tie = 7;
constexpr unsigned scr_rie = 6;
constexpr unsigned scr_te = 5;
constexpr unsigned scr_re = 4;
constexpr unsigned scr_teie = 2;
constexpr unsigned scr_external_clock = 1;
constexpr unsigned smr_synchronous = 7;
constexpr unsigned smr_seven_bits = 6;
constexpr unsigned smr_parity = 5;
constexpr unsigned smr_odd_parity = 4;
constexpr unsigned smr_two_stop_bits = 3;
constexpr unsigned smr_multiprocessor = 2;

constexpr std::uint8_t scmr_initial = 0xF2;

}  // namespace

States Sci::bit_time() const { return (States{32} << 2 * (state_.smr & 3)) * (state_.brr + 1); }

LineFormat Sci::format() const {
  const Parity parity = bit(state_.smr, smr_odd_parity) ? Parity::odd : Parity::even;
  return {.baud = clock_hz_ / static_cast<double>(bit_time()),
          .data_bits = bit(state_.smr, smr_seven_bits) ? 7U : 8U,
          .parity = bit(state_.smr, smr_parity) ? parity : Parity::none};
}

States Sci::frame() const {
  const auto count = [&](unsigned number) { return state_.smr >> number & 1U; };
  return bit_time() * (10 - count(smr_seven_bits) + count(smr_parity) + count(smr_two_stop_bits));
}

void Sci::connect(Context& board) {
  clock_hz_ = static_cast<double>(board.states_per_second());
  terminal_.connect(board);
}

void Sci::reset(Context& board, ResetKind /*kind*/) {
  now_ = board.now();
  restart_receiver();
  state_ = {};
  state_.status.raise(tdre);
}

void Sci::restart_receiver() {
  const bool repeat = terminal_.patient() && state_.unread;
  terminal_.restart(now_, repeat ? 1 : 0);
  if (repeat) {
    state_.unread = false;
    state_.status.clear(rdrf);
  }
}

States Sci::next_arrival() const {
  if (!bit(state_.scr, scr_re)) return never;
  return terminal_.next_arrival(frame(), !state_.status.has(rdrf));
}

States Sci::next_event(const Context& /*board*/) const {
  return std::min(next_arrival(), state_.shifted_at);
}

void Sci::advance(Context& board, States /*from*/) {
  now_ = board.now();
  while (state_.shifted_at <= now_) shift_next(state_.shifted_at);
  while (next_arrival() <= now_) take_byte();
}

void Sci::take_byte() {
  const std::uint8_t byte = terminal_.deliver(frame());
  if (state_.status.has(rdrf | orer)) {
    state_.status.raise(orer);
    return;
  }
  state_.rdr = byte;
  state_.unread = true;
  state_.status.raise(rdrf);
}

void Sci::shift_next(States time) {
  state_.shifted_at = state_.status.has(tdre) ? never : time + frame();
  state_.status.raise(tdre);
}

std::uint32_t Sci::requests() const {
  const auto request = [&](unsigned enable, bool condition) {
    return bit(state_.scr, enable) && condition ? 1U : 0U;
  };
  return request(scr_rie, state_.status.has(orer)) |
         request(scr_rie, state_.status.has(rdrf)) << 1 |
         request(scr_tie, state_.status.has(tdre)) << 2 |
         request(scr_teie, state_.shifted_at == never) << 3;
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
      return state_.status.read() | (state_.shifted_at == never ? tend : 0);
    case rdr:
      if (std::exchange(state_.unread, false)) terminal_.check(format());
      return state_.rdr;
    default:
      return scmr_initial;
  }
}

void Sci::write_control(std::uint8_t value) {
  if (bit(value, scr_external_clock)) fault("the SCI's external clock is not modelled");
  const bool receiver_switched = bit(value ^ state_.scr, scr_re);
  state_.scr = value;
  if (receiver_switched) restart_receiver();
  if (!bit(value, scr_te)) {
    state_.status.raise(tdre);
    state_.shifted_at = never;
  }
}

void Sci::write_status(Context& board, std::uint8_t value) {
  const std::uint8_t cleared = state_.status.write(bit(state_.scr, scr_te) ? value : value | tdre);
  if ((cleared & rdrf) != 0) terminal_.room_made(now_, frame());
  if ((cleared & tdre) != 0) {
    terminal_.print(board, state_.tdr, format());
    if (state_.shifted_at == never) shift_next(now_);
  }
}

void Sci::write(Context& board, std::uint32_t offset, unsigned /*size*/, std::uint32_t value) {
  switch (offset) {
    case smr:
      if (bit(value, smr_synchronous) || bit(value, smr_multiprocessor)) {
        fault("the SCI's synchronous and multiprocessor modes are not modelled");
      }
      state_.smr = value;
      restart_receiver();
      break;
    case brr:
      state_.brr = value;
      restart_receiver();
      break;
    case scr:
      write_control(value);
      break;
    case tdr:
      if (!state_.status.has(tdre)) fault("a byte was lost: TDR was written while TDRE was 0");
      state_.tdr = value;
      break;
    case ssr:
      write_status(board, value);
      break;
    case scmr:
      if ((value & ~scmr_initial) != 0) fault("the SCI's smart card mode is not modelled");
      break;
    default:
      break;
  }
}

}  // namespace hinoki::simulator::aki_h8
