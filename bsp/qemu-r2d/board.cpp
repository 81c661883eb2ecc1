// Start-up, reset and the interrupt controller (INTC).
#include <hinoki/board.h>

#include "common/no_leds.inc"
#include "common/register.h"
#include "common/sh_priorities.h"
#include "drivers.h"
#include "services/devices.h"

[[noreturn]] void restart() asm("hinoki_entry");

namespace hinoki::board {
namespace {

constexpr uintptr_t ipra = 0xffd00004;
constexpr uintptr_t iprc = 0xffd0000c;

constexpr PriorityField priority_fields[] = {
    {INHNO_TMU0, INHNO_TMU0, ipra, 12},
    {INHNO_TMU1, INHNO_TMU1, ipra, 8},
    {INHNO_TMU2, INHNO_TMU2, ipra, 4},
    {INHNO_SCIF_RXI, INHNO_SCIF_TXI, iprc, 4},
};

}  // namespace
}  // namespace hinoki::board

void hinoki_board_initialize() {
  using namespace hinoki::board;
  Register16{ipra}.write(0);
  Register16{iprc}.write(0);
  start_console();
  start_pace_timer();
}

int hinoki_interrupt_enable(unsigned number, unsigned priority) {
  return hinoki::board::set_priority(hinoki::board::priority_fields, number, priority);
}

// QEMU models neither the watchdog nor any other way for a program to reset this chip.
uint32_t hinoki_watchdog_start(uint32_t /*milliseconds*/) { return 0; }
void hinoki_watchdog_feed() {}
void hinoki::board::postpone_watchdog() {}
void hinoki::board::hinoki_board_halting() {}

void hinoki_board_reset() {
  hinoki_mask_all();
  hinoki_board_drain();
  restart();
}
