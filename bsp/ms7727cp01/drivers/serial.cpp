// The ST16C2550's formats and errors.
#include "../drivers.h"
#include "drivers/chip.h"
#include "st16c2550.h"

namespace hinoki::board {
namespace {

constexpr uint16_t lcr_two_stop_bits = 0x04;
constexpr uint16_t lcr_parity = 0x08;
constexpr uint16_t lcr_even = 0x10;

// The chip has no interrupt for an idle line, so a timer looks.
using IdleTimer = TimerUnit::Channel<2>;

uint32_t divisor_for(uint32_t baud) { return (Channel::highest_baud + baud / 2) / baud; }

}  // namespace

bool uart_has_format(const HinokiSerialFormat& format) {
  constexpr uint32_t tolerance = Channel::highest_baud / 40;
  const uint32_t divisor = divisor_for(format.baud);
  return divisor <= UINT16_MAX &&
         format.baud * divisor - (Channel::highest_baud - tolerance) <= 2 * tolerance;
}

void uart_set_format(int port, const HinokiSerialFormat& format) {
  const uint16_t control = (format.data_bits - 5) |
                           (format.stop_bits == 2 ? lcr_two_stop_bits : 0) |
                           (format.parity != HINOKI_PARITY_NONE ? lcr_parity : 0) |
                           (format.parity == HINOKI_PARITY_EVEN ? lcr_even : 0);
  const MaskedScope masked;
  Channel(port).set_format(control, divisor_for(format.baud));
}

bool uart_pins_are_free(int /*port*/) { return true; }
void uart_close(int /*port*/) {}

int uart_receive_counting(int port, HinokiSerialErrors& errors) {
  const Channel channel(port);
  if (!channel.has(Channel::received)) return -1;
  const int byte = channel.data().read() & 0xff;
  const uint8_t noted = channel.noted_errors();
  channel.noted_errors() = 0;
  if ((noted & Channel::overrun) != 0) ++errors.overrun;
  if ((noted & Channel::framing_error_or_break) != 0) {
    ++errors.framing;
  } else if ((noted & Channel::parity_error) != 0) {
    ++errors.parity;
  } else {
    return byte;
  }
  return -1;
}

void uart_watch_idle(int /*port*/, uint32_t baud) {
  constexpr uint32_t least_counts = TimerUnit::counts_per_millisecond / 100;
  const uint32_t half_a_bit = TimerUnit::counts_per_millisecond * 500 / baud;
  hinoki_interrupt_enable(INHNO_TMU2, HINOKI_SERIAL_PRIORITY);
  IdleTimer::start(half_a_bit > least_counts ? half_a_bit : least_counts);
}

void uart_acknowledge_idle() {
  const MaskedScope masked;
  IdleTimer::stop();
}

}  // namespace hinoki::board
