// The two channels of the ST16C2550. Its byte registers sit in the low half of 16-bit words.
#include <hinoki/board.h>
#include <t_config.h>

#include "common/polled_console.h"
#include "common/register.h"
#include "drivers.h"
#include "services/devices.h"

namespace hinoki::board {
namespace {

struct Ier : Register<Ier, uint16_t> {
  using Register::Register;
  static constexpr Bit<0> received{};
  static constexpr Bit<1> ready_to_send{};
};

struct Lsr : Register<Lsr, uint16_t> {
  using Register::Register;
  static constexpr Bit<0, Access::read_only> received{};
  static constexpr Bit<5, Access::read_only> ready_to_send{};
  static constexpr Bit<6, Access::read_only> idle{};
};

class Channel {
 public:
  explicit Channel(int port) : base_(is_b(port) ? 0xbb000000 : 0xba000000) {}

  static bool is_b(int port) { return TNUM_PORT == 1 || port == 1; }

  Register16 data() const { return Register16{base_}; }
  Ier ier() const { return Ier{base_ + 2}; }
  Register16 fcr() const { return Register16{base_ + 4}; }
  Register16 lcr() const { return Register16{base_ + 6}; }
  Register16 mcr() const { return Register16{base_ + 8}; }
  Lsr lsr() const { return Lsr{base_ + 10}; }
  // These replace data and ier while lcr_divisor_access is set.
  Register16 dll() const { return Register16{base_}; }
  Register16 dlm() const { return Register16{base_ + 2}; }

 private:
  uintptr_t base_;
};

constexpr uint16_t lcr_divisor_access = 0x80;
constexpr uint16_t lcr_8n1 = 0x03;
constexpr uint16_t mcr_dtr_and_rts = 0x03;
constexpr uint16_t mcr_drive_interrupt_pin = 0x08;

constexpr uint32_t highest_baud = 7'372'800 / 16;
constexpr uint32_t baud_divisor = highest_baud / HINOKI_BAUD;
static_assert(highest_baud % HINOKI_BAUD == 0 && baud_divisor <= 0xffff,
              "baud must divide 460800, as 9600, 38400 and 115200 do");

void configure(Channel channel) {
  // The monitor's last words may still be on their way.
  while (!channel.lsr().test(Lsr::idle)) {
  }
  channel.lcr().write(lcr_divisor_access);
  channel.dll().write(baud_divisor & 0xff);
  channel.dlm().write(baud_divisor >> 8);
  channel.lcr().write(lcr_8n1);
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
  return channel.lsr().test(Lsr::received) ? channel.data().read() & 0xff : -1;
}

bool uart_send(int port, char byte) {
  const Channel channel(port);
  if (!channel.lsr().test(Lsr::ready_to_send)) return false;
  channel.data().write(static_cast<uint8_t>(byte));
  return true;
}

bool uart_idle(int port) { return Channel(port).lsr().test(Lsr::idle); }

void uart_set_interrupts(int port, bool on_received, bool on_ready_to_send) {
  Channel(port).ier().write((on_received ? Ier::received.mask : 0) |
                            (on_ready_to_send ? Ier::ready_to_send.mask : 0));
}

using Console = PolledConsole<CONSOLE_PORTID>;

}  // namespace hinoki::board

void hinoki_board_put(char byte) { hinoki::board::Console::put(byte); }
int hinoki_board_get() { return hinoki::board::Console::get(); }
void hinoki_board_drain() { hinoki::board::Console::drain(); }
