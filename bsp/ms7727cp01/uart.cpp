// The serial ports, on the ST16C2550.
#include <hinoki/board.h>
#include <t_config.h>

#include "common/polled_console.h"
#include "drivers.h"
#include "services/devices.h"
#include "st16c2550.h"

namespace hinoki::board {
namespace {

constexpr uint16_t mcr_dtr_and_rts = 0x03;
constexpr uint16_t mcr_drive_interrupt_pin = 0x08;

constexpr uint32_t baud_divisor = Channel::highest_baud / HINOKI_BAUD;
static_assert(Channel::highest_baud % HINOKI_BAUD == 0 && baud_divisor <= 0xffff,
              "baud must divide 460800, as 9600, 38400 and 115200 do");

void configure(Channel channel) {
  // The monitor's last words may still be on their way.
  while (!channel.has(Channel::idle)) {
  }
  channel.set_format(Channel::lcr_8n1, baud_divisor);
  channel.fcr().write(0);
  channel.ier().write(0);
  // T-Monitor has raised both lines, and a terminal that watches them would stop sending.
  channel.mcr().write(mcr_dtr_and_rts | mcr_drive_interrupt_pin);
}

}  // namespace

void start_console() { configure(Channel(CONSOLE_PORTID)); }

void uart_open(int port) {
  if (port != CONSOLE_PORTID) configure(Channel(port));
  enable_port_interrupt(Channel::is_b(port) ? 7 : 6);
  hinoki_interrupt_enable(INHNO_PINT0_7, HINOKI_SERIAL_PRIORITY);
}

int uart_receive(int port) {
  const Channel channel(port);
  return channel.has(Channel::received) ? channel.data().read() & 0xff : -1;
}

bool uart_send(int port, char byte) {
  const Channel channel(port);
  if (!channel.has(Channel::ready_to_send)) return false;
  channel.data().write(static_cast<uint8_t>(byte));
  return true;
}

bool uart_idle(int port) { return Channel(port).has(Channel::idle); }

void uart_set_interrupts(int port, bool on_received, bool on_ready_to_send) {
  Channel(port).ier().write((on_received ? Ier::received.mask : 0) |
                            (on_ready_to_send ? Ier::ready_to_send.mask : 0));
}

using Console = PolledConsole<CONSOLE_PORTID>;

}  // namespace hinoki::board

void hinoki_board_put(char byte) { hinoki::board::Console::put(byte); }
int hinoki_board_get() { return hinoki::board::Console::get(); }
void hinoki_board_drain() { hinoki::board::Console::drain(); }
