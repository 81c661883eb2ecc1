#include "simulator/ms7727cp01/st16c2550.h"

#include <algorithm>
#include <array>
#include <utility>

#include "simulator/core/bits.h"

namespace hinoki::simulator::ms7727cp01 {
namespace {

// Bit numbers.
constexpr unsigned ier_received = 0;
constexpr unsigned ier_empty = 1;
constexpr unsigned ier_line_status = 2;
constexpr unsigned fcr_enable = 0;
constexpr unsigned fcr_clear_receiver = 1;
constexpr unsigned fcr_clear_transmitter = 2;
constexpr unsigned lcr_two_stop_bits = 2;
constexpr unsigned lcr_parity = 3;
constexpr unsigned lcr_even_parity = 4;
constexpr unsigned lcr_fixed_parity = 5;
constexpr unsigned lcr_break = 6;
constexpr unsigned lcr_divisor_latch = 7;
constexpr unsigned mcr_interrupt_output = 3;
constexpr unsigned mcr_loopback = 4;

// Values of ISR.
constexpr std::uint8_t isr_none = 0x01;
constexpr std::uint8_t isr_empty = 0x02;
constexpr std::uint8_t isr_received = 0x04;
constexpr std::uint8_t isr_line_status = 0x06;
constexpr std::uint8_t isr_timeout = 0x0C;

}  // namespace

bool Uart::fifos_enabled() const { return bit(state_.fcr, fcr_enable); }
bool Uart::loopback() const { return bit(state_.mcr, mcr_loopback); }

void Uart::reset(Context& board, ResetKind kind) {
  // It is out of reach of a reset that the SH7727 causes itself.
  if (kind != ResetKind::power_on) return;
  restart_receiver(board);
  stop_sending(board);
  state_ = {};
  configure(board);
  drive_interrupt_pin(board);
}

void Uart::configure(Context& board) {
  const bool even = bit(state_.lcr, lcr_even_parity);
  const Parity parity = bit(state_.lcr, lcr_fixed_parity) ? (even ? Parity::space : Parity::mark)
                                                          : (even ? Parity::even : Parity::odd);
  set_format(board, {.baud = state_.divisor == 0 ? 0 : crystal_hz / (16.0 * state_.divisor),
                     .data_bits = 5 + (state_.lcr & 3U),
                     .parity = bit(state_.lcr, lcr_parity) ? parity : Parity::none,
                     .stop_bits = bit(state_.lcr, lcr_two_stop_bits) ? 2U : 1U});
  set_output(board, txd());
  set_input(board, loopback() ? std::nullopt : std::optional(rxd()));
  std::optional<Drive> held;
  if (bit(state_.lcr, lcr_break)) held = Drive::low;
  if (loopback()) held = Drive::high;
  hold_output(board, held);
}

void Uart::restart_timeout(const Context& board) {
  if (fifos_enabled()) state_.timeout = board.now() + framing().time_of(4 * framing().length());
}

States Uart::receive_timeout() const {
  return fifos_enabled() && !state_.received.empty() ? state_.timeout : never;
}

States Uart::next_event(const Context& board) const {
  const States timeout = receive_timeout();
  return std::min(SerialPort::next_event(board), timeout > board.now() ? timeout : never);
}

void Uart::advance(Context& board, States from) {
  SerialPort::advance(board, from);
  drive_interrupt_pin(board);
}

void Uart::take(Context& board, const Character& character) {
  restart_timeout(board);
  if (!has_room()) {
    state_.overrun = true;
    return;
  }
  const std::uint8_t errors = (character.parity_error ? 0x04 : 0) |
                              (character.framing_error ? 0x08 : 0) |
                              (character.is_break ? 0x10 : 0);
  state_.received.push_back({character.byte, errors});
}

void Uart::sent(Context& board) {
  if (loopback()) take(board, framing().decode(framing().encode(state_.shifting)));
  shift_next(board);
}

void Uart::shift_next(Context& board) {
  if (is_sending() || state_.waiting.empty()) return;
  state_.shifting = state_.waiting.front();
  state_.waiting.erase(0, 1);
  send(board, state_.shifting);
  state_.empty_interrupt = state_.waiting.empty();
}

std::uint8_t Uart::interrupt_cause(States now) const {
  if (bit(state_.ier, ier_line_status) &&
      (state_.overrun || (unread() != 0 && state_.received.front().errors != 0))) {
    return isr_line_status;
  }
  if (bit(state_.ier, ier_received)) {
    constexpr std::array<std::size_t, 4> trigger_levels{1, 4, 8, 14};
    if (unread() >= trigger_levels[state_.fcr >> 6]) return isr_received;
    if (receive_timeout() <= now) return isr_timeout;
  }
  return bit(state_.ier, ier_empty) && state_.empty_interrupt ? isr_empty : isr_none;
}

void Uart::drive_interrupt_pin(Context& board) {
  const Drive drive =
      push_pull(bit(state_.mcr, mcr_interrupt_output) && interrupt_cause(board.now()) != isr_none);
  if (std::exchange(interrupt_drive_, drive) != drive) board.drive(interrupt_pin_, drive);
}

Uart::Register Uart::register_at(std::uint32_t offset, unsigned size) {
  if (size == 4 || offset % 2 != 0) {
    fault(
        "{}-bit access to the UART at offset {}, whose registers are the low bytes of 16-bit words",
        8 * size, offset);
  }
  return static_cast<Register>(offset / 2);
}

std::uint32_t Uart::read(Context& board, std::uint32_t offset, unsigned size) {
  const std::uint8_t value = read_register(board, register_at(offset, size));
  drive_interrupt_pin(board);
  return value;
}

void Uart::write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) {
  write_register(board, register_at(offset, size), static_cast<std::uint8_t>(value));
  drive_interrupt_pin(board);
}

std::uint8_t Uart::read_data(const Context& board) {
  if (state_.received.empty()) return state_.last_read;
  check_input();
  restart_timeout(board);
  state_.last_read = state_.received.front().byte;
  state_.received.erase(state_.received.begin());
  return state_.last_read;
}

std::uint8_t Uart::read_line_status() {
  std::uint8_t status = (std::exchange(state_.overrun, false) ? 0x02 : 0) |
                        (state_.waiting.empty() ? 0x20 : 0) | (is_sending() ? 0 : 0x40);
  if (state_.received.empty()) return status;
  for (const Received& each : state_.received) {
    if (each.errors != 0 && fifos_enabled()) status |= 0x80;
  }
  return status | 0x01 | std::exchange(state_.received.front().errors, 0);
}

std::uint8_t Uart::read_register(Context& board, Register name) {
  const bool divisor_latch = bit(state_.lcr, lcr_divisor_latch);
  switch (name) {
    case data:
      return divisor_latch ? state_.divisor & 0xFF : read_data(board);
    case ier:
      return divisor_latch ? state_.divisor >> 8 : state_.ier;
    case isr_fcr: {
      const std::uint8_t cause = interrupt_cause(board.now());
      if (cause == isr_empty) state_.empty_interrupt = false;
      return cause | (fifos_enabled() ? 0xC0 : 0);
    }
    case lcr:
      return state_.lcr;
    case mcr:
      return state_.mcr;
    case lsr:
      return read_line_status();
    case msr:
      // A terminal holds CD, DSR and CTS on. In loopback they and RI follow MCR's outputs.
      if (!loopback()) return 0xB0;
      return (state_.mcr & 0x0C) << 4 | (state_.mcr & 0x01) << 5 | (state_.mcr & 0x02) << 3;
    case scratch:
      break;
  }
  return state_.scratch;
}

void Uart::write_data(Context& board, std::uint8_t value) {
  if (state_.waiting.size() == depth()) {
    fault("a byte was lost: the UART's transmitter was written while it was full");
  }
  hand_over(board, value);
  state_.waiting += static_cast<char>(value);
  state_.empty_interrupt = false;
  shift_next(board);
}

void Uart::write_fifo_control(Context& board, std::uint8_t value) {
  const bool enable = bit(value, fcr_enable);
  const bool switched = enable != fifos_enabled();
  // The other bits count only together with the enable bit.
  state_.fcr = enable ? value : 0;
  if (switched || bit(state_.fcr, fcr_clear_receiver)) {
    restart_receiver(board);
    state_.received.clear();
  }
  if ((switched || bit(state_.fcr, fcr_clear_transmitter)) && !state_.waiting.empty()) {
    state_.waiting.clear();
    state_.empty_interrupt = true;
  }
}

void Uart::write_register(Context& board, Register name, std::uint8_t value) {
  const auto format_changed = [&] {
    if (restart_receiver(board)) state_.received.clear();
    configure(board);
  };
  if (name <= ier && bit(state_.lcr, lcr_divisor_latch)) {
    state_.divisor =
        name == data ? (state_.divisor & 0xFF00) | value : (state_.divisor & 0x00FF) | value << 8;
    format_changed();
    return;
  }
  switch (name) {
    case data:
      write_data(board, value);
      break;
    case ier:
      if (bit(value, ier_empty) && !bit(state_.ier, ier_empty)) {
        state_.empty_interrupt = state_.waiting.empty();
      }
      state_.ier = value & 0x0F;
      break;
    case isr_fcr:
      write_fifo_control(board, value);
      break;
    case lcr:
      state_.lcr = value;
      format_changed();
      break;
    case mcr:
      if (bit(std::exchange(state_.mcr, value & 0x1F) ^ value, mcr_loopback)) format_changed();
      break;
    case scratch:
      state_.scratch = value;
      break;
    case lsr:
    case msr:
      break;
  }
}

}  // namespace hinoki::simulator::ms7727cp01
