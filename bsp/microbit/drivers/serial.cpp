// The UART's formats and errors.
#include "drivers/chip.h"
#include "uart.h"

namespace hinoki::board {

bool uart_has_format(const HinokiSerialFormat& format) {
  return uart::has_rate(format.baud) && format.data_bits == 8 && format.stop_bits == 1 &&
         format.parity != HINOKI_PARITY_ODD;
}

void uart_set_format(int /*port*/, const HinokiSerialFormat& format) {
  constexpr uint32_t with_parity = 0xe;
  uart::baudrate.write(uart::rate_fraction(format.baud));
  uart::config.write(format.parity == HINOKI_PARITY_EVEN ? with_parity : 0);
}

bool uart_pins_are_free(int /*port*/) { return true; }
void uart_close(int /*port*/) {}

// The chip does not say which byte in its FIFO an error belongs to. It is the only one there unless
// the interrupt is late.
int uart_receive_counting(int port, HinokiSerialErrors& errors) {
  constexpr uint32_t overrun = 1;
  constexpr uint32_t parity = 2;
  constexpr uint32_t framing_or_break = 4 | 8;
  const int byte = uart_receive(port);
  const uint32_t sources = byte >= 0 ? uart::errorsrc.read() : 0;
  if (sources == 0) return byte;
  uart::errorsrc.write(sources);
  if ((sources & overrun) != 0) ++errors.overrun;
  if ((sources & framing_or_break) != 0) {
    ++errors.framing;
  } else if ((sources & parity) != 0) {
    ++errors.parity;
  } else {
    return byte;
  }
  return -1;
}

void uart_watch_idle(int /*port*/, uint32_t /*baud*/) {
  uart::intenset.write(uart::txdrdy_interrupt);
}
void uart_acknowledge_idle() {}

}  // namespace hinoki::board
