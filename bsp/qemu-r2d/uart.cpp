// The SCIF, as QEMU models it: it has no baud rate, and sends each byte at once.
#include <hinoki/board.h>
#include <t_config.h>

#include "common/polled_console.h"
#include "common/register.h"
#include "drivers.h"
#include "services/devices.h"

namespace hinoki::board {
namespace {

constexpr uintptr_t scif = 0xffe80000;
constexpr Register16 scscr{scif + 0x08};
constexpr Register8 scftdr{scif + 0x0c};
constexpr Register16 scfsr{scif + 0x10};
constexpr Register8 scfrdr{scif + 0x14};
constexpr Register16 scfdr{scif + 0x1c};

constexpr uint16_t scscr_receive = 0x10;
constexpr uint16_t scscr_send = 0x20;
constexpr uint16_t scscr_receive_interrupt = 0x40;
constexpr uint16_t scscr_send_interrupt = 0x80;
constexpr uint16_t scfsr_received = 0x03;
constexpr uint16_t scfdr_received_count = 0x1f;

bool has_input() { return (scfdr.read() & scfdr_received_count) != 0; }

}  // namespace

void start_console() { scscr.write(scscr_send); }

void uart_open(int /*port*/) { hinoki_interrupt_enable(INHNO_SCIF_RXI, HINOKI_SERIAL_PRIORITY); }

int uart_receive(int /*port*/) {
  scfsr.write(static_cast<uint16_t>(~scfsr_received));
  const bool arrived = has_input();
  // QEMU drops what does not fit the FIFO, but holds input back while the receiver is off.
  scscr.update(scscr_receive, arrived ? 0 : scscr_receive);
  return arrived ? scfrdr.read() : -1;
}

bool uart_send(int /*port*/, char byte) {
  scftdr.write(static_cast<uint8_t>(byte));
  return true;
}

bool uart_idle(int /*port*/) { return true; }

void uart_set_interrupts(int /*port*/, bool on_received, bool on_ready_to_send) {
  const uint16_t control = scscr_send | (on_received ? scscr_receive | scscr_receive_interrupt : 0);
  scscr.write(control);
  // QEMU raises the receive interrupt only as a byte arrives. For those that are already waiting,
  // the send interrupt, which is always due, calls the same handler.
  if (on_ready_to_send || (on_received && has_input())) scscr.write(control | scscr_send_interrupt);
}

using Console = PolledConsole<CONSOLE_PORTID>;

}  // namespace hinoki::board

void hinoki_board_put(char byte) { hinoki::board::Console::put(byte); }
int hinoki_board_get() { return hinoki::board::Console::get(); }
void hinoki_board_drain() { hinoki::board::Console::drain(); }
