// UART0, which leads to the USB serial port.
#include <hinoki/board.h>
#include <t_config.h>

#include "common/polled_console.h"
#include "pins.h"
#include "services/devices.h"
#include "uart.h"

namespace hinoki::board {
namespace {

static_assert(uart::has_rate(HINOKI_BAUD), "baud must be 1200 to 1000000");

// TXDRDY, left set, says that the sender is free; but it first comes after a byte.
bool has_sent;

}  // namespace

void start_console() {
  gpio::outset.write(1U << pins::console_tx);
  gpio::pin_cnf(pins::console_tx).write(gpio::cnf_output);
  gpio::pin_cnf(pins::console_rx).write(gpio::cnf_input_pull_up);
  uart::pseltxd.write(pins::console_tx);
  uart::pselrxd.write(pins::console_rx);
  uart::baudrate.write(uart::rate_fraction(HINOKI_BAUD));
  uart::enable.write(4);
  uart::start_sender.trigger();
  uart::start_receiver.trigger();
}

void uart_open(int /*port*/) { hinoki_interrupt_enable(INHNO_UART0, HINOKI_SERIAL_PRIORITY); }

int uart_receive(int /*port*/) {
  if (!uart::rxdrdy.happened()) return -1;
  // Reading RXD raises the event again if the FIFO holds more.
  uart::rxdrdy.clear();
  return static_cast<int>(uart::rxd.read() & 0xff);
}

bool uart_send(int port, char byte) {
  if (!uart_idle(port)) return false;
  has_sent = true;
  uart::txdrdy.clear();
  uart::txd.write(static_cast<uint8_t>(byte));
  return true;
}

bool uart_idle(int /*port*/) { return !has_sent || uart::txdrdy.happened(); }

void uart_set_interrupts(int /*port*/, bool on_received, bool on_ready_to_send) {
  const uint32_t wanted =
      (on_received ? uart::rxdrdy_interrupt : 0) | (on_ready_to_send ? uart::txdrdy_interrupt : 0);
  uart::intenclr.write(~wanted & (uart::rxdrdy_interrupt | uart::txdrdy_interrupt));
  uart::intenset.write(wanted);
}

using Console = PolledConsole<CONSOLE_PORTID>;

}  // namespace hinoki::board

// Cold makes it smaller, and its time goes in waiting anyway.
[[gnu::cold, gnu::flatten]] void hinoki_board_put(char byte) { hinoki::board::Console::put(byte); }
int hinoki_board_get() { return hinoki::board::Console::get(); }
void hinoki_board_drain() { hinoki::board::Console::drain(); }
