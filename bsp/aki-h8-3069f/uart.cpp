// The three serial communication interfaces (SCI).
#include <hinoki/board.h>
#include <t_config.h>

#include "common/pin_uses.h"
#include "common/polled_console.h"
#include "sci.h"
#include "services/devices.h"

#if HINOKI_KERNEL
#include "hinoki_config.h"
#endif

namespace hinoki::board {
namespace {

constexpr SciRate console_rate(HINOKI_BAUD);
static_assert(console_rate.is_within(/*thousandths=*/35),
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
  sci.configure(/*mode=*/0, console_rate);  // 8N1
}

}  // namespace

void uart_open(int port) {
  if (port != CONSOLE_PORTID) configure(Sci(port));
  if (has_drivers) {
    pin_uses[Sci::sending_pin(port)] = pin_uses[Sci::receiving_pin(port)] = PinUse::serial;
  }
  hinoki_interrupt_enable(IRQ_RXI0 + 4 * Sci::number(port), sci_priority);
}

int uart_receive(int port) {
  const Sci sci(port);
  return sci.take_byte(sci.ssr().read());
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
