// The three serial communication interfaces (SCI).
#include <hinoki/board.h>
#include <t_config.h>

#include "common/polled_console.h"
#include "common/register.h"
#include "services/devices.h"

#if HINOKI_KERNEL
#include "hinoki_config.h"
#endif

namespace hinoki::board {
namespace {

struct Scr : Register<Scr, uint8_t> {
  using Register::Register;
  static constexpr Bit<7> tie{};  // interrupt while TDRE is set
  static constexpr Bit<6> rie{};  // interrupt while RDRF or an error is set
  static constexpr Bit<5> te{};
  static constexpr Bit<4> re{};
  static constexpr uint8_t running = te.mask | re.mask;
};

// Writing 0 clears a flag only if it was read as 1; writing 1 does nothing.
struct Ssr : Register<Ssr, uint8_t> {
  using Register::Register;
  static constexpr Bit<7, Access::write_zero_clears> tdre{};  // transmit register empty
  static constexpr Bit<6, Access::write_zero_clears> rdrf{};  // receive register full
  static constexpr Bit<2, Access::read_only> tend{};          // transmission ended
  // Overrun, framing and parity. Reception stops while one is set.
  static constexpr uint8_t errors = 0x38;
};

class Sci {
 public:
  explicit Sci(int port) : base_(0xffffb0 + 8 * number(port)) {}

  // Ports 1 and 2 are SCI0 and SCI1, in the order that the numbering gives.
  static int number(int port) { return port == 3 ? 2 : static_cast<int>(port == CONSOLE_PORTID); }

  Register8 smr() const { return Register8{base_}; }
  Register8 brr() const { return Register8{base_ + 1}; }
  Scr scr() const { return Scr{base_ + 2}; }
  Register8 tdr() const { return Register8{base_ + 3}; }
  Ssr ssr() const { return Ssr{base_ + 4}; }
  Register8 rdr() const { return Register8{base_ + 5}; }

 private:
  uintptr_t base_;
};

// The rate is clock / (32 * 4^cks * divisor).
constexpr uint32_t rate_unit(uint32_t cks) { return HINOKI_CLOCK_HZ / (32U << (2 * cks)); }
constexpr uint32_t rate_divisor(uint32_t cks) {
  return (rate_unit(cks) + HINOKI_BAUD / 2) / HINOKI_BAUD;
}
constexpr uint32_t rate_cks = rate_divisor(0) <= 256   ? 0
                              : rate_divisor(1) <= 256 ? 1
                              : rate_divisor(2) <= 256 ? 2
                                                       : 3;
constexpr uint32_t ideal_unit = HINOKI_BAUD * rate_divisor(rate_cks);
static_assert(rate_divisor(rate_cks) <= 256 && rate_unit(rate_cks) >= ideal_unit * 0.965 &&
                  rate_unit(rate_cks) <= ideal_unit * 1.035,
              "the SCI cannot come within 3.5% of this baud at this clock_hz; try 38400");

// Above the tick, so that a slow cyclic handler loses no input; but direct handlers, if there are
// any, have the upper priority to themselves.
#if HINOKI_DIRECT_INTERRUPT_COUNT
constexpr unsigned sci_priority = 1;
#else
constexpr unsigned sci_priority = 2;
#endif

void configure(Sci sci) {
  // A monitor's last words may still be on their way.
  while (!sci.ssr().test(Ssr::tend)) {
  }
  sci.scr().write(0);
  sci.smr().write(rate_cks);  // and 8N1
  sci.brr().write(rate_divisor(rate_cks) - 1);
  // The new rate needs one bit time to settle. A turn takes at least six states.
  for (uint32_t turns = HINOKI_CLOCK_HZ / HINOKI_BAUD / 6 + 1; turns != 0; --turns)
    asm volatile("");
  sci.scr().write(Scr::running);
}

}  // namespace

void uart_open(int port) {
  if (port != CONSOLE_PORTID) configure(Sci(port));
  hinoki_interrupt_enable(IRQ_RXI0 + 4 * Sci::number(port), sci_priority);
}

int uart_receive(int port) {
  const Sci sci(port);
  const uint8_t status = sci.ssr().read();
  const uint8_t raised = status & (Ssr::rdrf.mask | Ssr::errors);
  if (raised == 0) return -1;
  const int byte = (status & Ssr::rdrf.mask) != 0 ? sci.rdr().read() : -1;
  sci.ssr().update(raised, 0);
  return byte;
}

bool uart_send(int port, char byte) {
  const Sci sci(port);
  if (!sci.ssr().test(Ssr::tdre)) return false;
  sci.tdr().write(byte);
  sci.ssr().clear(Ssr::tdre);
  return true;
}

bool uart_idle(int port) { return Sci(port).ssr().test(Ssr::tend); }

void uart_set_interrupts(int port, bool on_received, bool on_ready_to_send) {
  Sci(port).scr().write(Scr::running | (on_received ? Scr::rie.mask : 0) |
                        (on_ready_to_send ? Scr::tie.mask : 0));
}

using Console = PolledConsole<CONSOLE_PORTID>;

}  // namespace hinoki::board

void hinoki_board_put(char byte) { hinoki::board::Console::put(byte); }
int hinoki_board_get() { return hinoki::board::Console::get(); }
void hinoki_board_drain() { hinoki::board::Console::drain(); }

// A reset leaves every interrupt source disabled, so only the console needs work.
void hinoki_board_initialize() { hinoki::board::configure(hinoki::board::Sci(CONSOLE_PORTID)); }
