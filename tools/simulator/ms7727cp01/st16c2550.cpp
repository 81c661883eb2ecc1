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
constexpr unsigned lcr_divisor_latch = 7;
constexpr unsigned mcr_interrupt_output = 3;
constexpr unsigned mcr_loopback = 4;

// Values of ISR.
constexpr std::uint8_t isr_none = 0x01;
constexpr std::uint8_t isr_empty = 0x02;
constexpr std::uint8_t isr_received = 0x04;
constexpr std::uint8_t isr_line_status = 0x06;
constexpr std::uint8_t isr_timeout = 0x0C;

std::uint8_t pop_front(std::string& fifo) {
  const auto byte = static_cast<std::uint8_t>(fifo.front());
  fifo.erase(0, 1);
  return byte;
}

}  // namespace

bool Uart::fifos_enabled() const { return bit(state_.fcr, fcr_enable); }
bool Uart::loopback() const { return bit(state_.mcr, mcr_loopback); }

LineFormat Uart::format() const {
  const Parity parity = bit(state_.lcr, lcr_even_parity) ? Parity::even : Parity::odd;
  return {.baud = state_.divisor == 0 ? 0 : crystal_hz / (16.0 * state_.divisor),
          .data_bits = 5 + (state_.lcr & 3U),
          .parity = bit(state_.lcr, lcr_parity) ? parity : Parity::none};
}

void Uart::connect(Context& board) {
  states_per_second_ = board.states_per_second();
  terminal_.connect(board);
}

void Uart::reset(Context& board, ResetKind kind) {
  // It is out of reach of a reset that the SH7727 causes itself.
  if (kind != ResetKind::power_on) return;
  now_ = board.now();
  clear_receiver();
  state_ = {};
  drive_interrupt_pin(board);
}

void Uart::clear_receiver() {
  terminal_.restart(now_, loopback() ? 0 : state_.received.size());
  state_.received.clear();
}

void Uart::format_changed() {
  const LineFormat line = format();
  const std::uint64_t bits = 2 + line.data_bits + (line.parity != Parity::none ? 1 : 0) +
                             (bit(state_.lcr, lcr_two_stop_bits) ? 1 : 0);
  state_.frame = bits * 16 * state_.divisor * states_per_second_ / crystal_hz;
  if (terminal_.patient() || state_.received.empty()) clear_receiver();
}

States Uart::next_arrival() const {
  if (state_.frame == 0 || loopback()) return never;
  return terminal_.next_arrival(state_.frame, state_.received.size() < depth());
}

States Uart::receive_timeout() const {
  return fifos_enabled() && !state_.received.empty() ? state_.receiver_activity + 4 * state_.frame
                                                     : never;
}

States Uart::next_event(const Context& /*board*/) const {
  const States timeout = receive_timeout();
  return std::min({next_arrival(), state_.shifted_at, timeout > now_ ? timeout : never});
}

void Uart::advance(Context& board, States /*from*/) {
  now_ = board.now();
  while (state_.shifted_at <= now_) {
    if (loopback()) take_byte(state_.shifting, state_.shifted_at);
    shift_next(state_.shifted_at);
  }
  for (States time = next_arrival(); time <= now_; time = next_arrival()) {
    take_byte(terminal_.deliver(state_.frame), time);
  }
  drive_interrupt_pin(board);
}

void Uart::take_byte(std::uint8_t byte, States time) {
  state_.receiver_activity = time;
  if (state_.received.size() < depth()) {
    state_.received += static_cast<char>(byte);
  } else {
    state_.overrun = true;
  }
}

void Uart::shift_next(States time) {
  state_.shifted_at = never;
  if (state_.waiting.empty()) return;
  state_.shifting = pop_front(state_.waiting);
  state_.shifted_at = time + std::max<States>(state_.frame, 1);
  state_.empty_interrupt = state_.waiting.empty();
}

std::uint8_t Uart::interrupt_cause() const {
  if (bit(state_.ier, ier_line_status) && state_.overrun) return isr_line_status;
  if (bit(state_.ier, ier_received)) {
    constexpr std::array<std::size_t, 4> trigger_levels{1, 4, 8, 14};
    if (state_.received.size() >= trigger_levels[state_.fcr >> 6]) return isr_received;
    if (receive_timeout() <= now_) return isr_timeout;
  }
  return bit(state_.ier, ier_empty) && state_.empty_interrupt ? isr_empty : isr_none;
}

void Uart::drive_interrupt_pin(Context& board) const {
  const bool active = bit(state_.mcr, mcr_interrupt_output) && interrupt_cause() != isr_none;
  board.drive(interrupt_pin_, push_pull(active));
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
  const std::uint8_t value = read_register(register_at(offset, size));
  drive_interrupt_pin(board);
  return value;
}

void Uart::write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) {
  write_register(board, register_at(offset, size), static_cast<std::uint8_t>(value));
  drive_interrupt_pin(board);
}

std::uint8_t Uart::read_data() {
  if (state_.received.empty()) return state_.last_read;
  if (!loopback()) terminal_.check(format());
  if (state_.received.size() == depth()) terminal_.room_made(now_, state_.frame);
  state_.receiver_activity = now_;
  return state_.last_read = pop_front(state_.received);
}

std::uint8_t Uart::read_line_status() {
  const bool overrun = std::exchange(state_.overrun, false);
  return (state_.received.empty() ? 0 : 0x01) | (overrun ? 0x02 : 0) |
         (state_.waiting.empty() ? 0x20 : 0) | (state_.shifted_at == never ? 0x40 : 0);
}

std::uint8_t Uart::read_register(Register name) {
  const bool divisor_latch = bit(state_.lcr, lcr_divisor_latch);
  switch (name) {
    case data:
      return divisor_latch ? state_.divisor & 0xFF : read_data();
    case ier:
      return divisor_latch ? state_.divisor >> 8 : state_.ier;
    case isr_fcr: {
      const std::uint8_t cause = interrupt_cause();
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
  if (!loopback()) terminal_.print(board, value, format());
  state_.waiting += static_cast<char>(value);
  state_.empty_interrupt = false;
  if (state_.shifted_at == never) shift_next(now_);
}

void Uart::write_fifo_control(std::uint8_t value) {
  const bool enable = bit(value, fcr_enable);
  const bool switched = enable != fifos_enabled();
  // The other bits count only together with the enable bit.
  state_.fcr = enable ? value : 0;
  if (switched || bit(state_.fcr, fcr_clear_receiver)) clear_receiver();
  if ((switched || bit(state_.fcr, fcr_clear_transmitter)) && !state_.waiting.empty()) {
    state_.waiting.clear();
    state_.empty_interrupt = true;
  }
}

void Uart::write_register(Context& board, Register name, std::uint8_t value) {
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
      write_fifo_control(value);
      break;
    case lcr:
      state_.lcr = value;
      format_changed();
      break;
    case mcr:
      if (bit(value, mcr_loopback) != loopback()) clear_receiver();
      state_.mcr = value & 0x1F;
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
