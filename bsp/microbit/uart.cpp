// UART0, which leads to the USB serial port.
#include <hinoki/board.h>
#include <t_config.h>

#include "common/polled_console.h"
#include "nrf51.h"
#include "pins.h"
#include "services/devices.h"

namespace hinoki::board {
namespace {

constexpr uintptr_t uart = 0x40002000;
constexpr Task start_receiver{uart};
constexpr Task start_sender{uart + 0x008};
constexpr Event rxdrdy{uart + 0x108};
constexpr Event txdrdy{uart + 0x11c};
constexpr Register32 uart_intenset{uart + 0x304};
constexpr Register32 uart_intenclr{uart + 0x308};
constexpr Register32 uart_enable{uart + 0x500};
constexpr Register32 pseltxd{uart + 0x50c};
constexpr Register32 pselrxd{uart + 0x514};
constexpr Register32 rxd{uart + 0x518};
constexpr Register32 txd{uart + 0x51c};
constexpr Register32 baudrate{uart + 0x524};

constexpr uint32_t rxdrdy_interrupt = 1U << 2;
constexpr uint32_t txdrdy_interrupt = 1U << 7;

// A fraction of the clock, of which the top 20 bits count.
constexpr uint32_t baud_fraction =
    ((uint64_t{HINOKI_BAUD} << 32) / HINOKI_CLOCK_HZ + 0x800) & ~0xfff;
static_assert(HINOKI_BAUD >= 1200 && HINOKI_BAUD <= 1'000'000, "baud must be 1200 to 1000000");

// TXDRDY, left set, says that the sender is free; but it first comes after a byte.
bool has_sent;

}  // namespace

void start_console() {
  gpio::outset.write(1U << pins::console_tx);
  gpio::pin_cnf(pins::console_tx).write(gpio::cnf_output);
  gpio::pin_cnf(pins::console_rx).write(gpio::cnf_input_pull_up);
  pseltxd.write(pins::console_tx);
  pselrxd.write(pins::console_rx);
  baudrate.write(baud_fraction);
  uart_enable.write(4);
  start_sender.trigger();
  start_receiver.trigger();
}

void uart_open(int /*port*/) { hinoki_interrupt_enable(INHNO_UART0, HINOKI_SERIAL_PRIORITY); }

int uart_receive(int /*port*/) {
  if (!rxdrdy.happened()) return -1;
  // Reading RXD raises the event again if the FIFO holds more.
  rxdrdy.clear();
  return static_cast<int>(rxd.read() & 0xff);
}

bool uart_send(int port, char byte) {
  if (!uart_idle(port)) return false;
  has_sent = true;
  txdrdy.clear();
  txd.write(static_cast<uint8_t>(byte));
  return true;
}

bool uart_idle(int /*port*/) { return !has_sent || txdrdy.happened(); }

void uart_set_interrupts(int /*port*/, bool on_received, bool on_ready_to_send) {
  const uint32_t wanted =
      (on_received ? rxdrdy_interrupt : 0) | (on_ready_to_send ? txdrdy_interrupt : 0);
  uart_intenclr.write(~wanted & (rxdrdy_interrupt | txdrdy_interrupt));
  uart_intenset.write(wanted);
}

using Console = PolledConsole<CONSOLE_PORTID>;

}  // namespace hinoki::board

// Cold makes it smaller, and its time goes in waiting anyway.
[[gnu::cold, gnu::flatten]] void hinoki_board_put(char byte) { hinoki::board::Console::put(byte); }
int hinoki_board_get() { return hinoki::board::Console::get(); }
void hinoki_board_drain() { hinoki::board::Console::drain(); }
