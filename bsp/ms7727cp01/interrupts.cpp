// The SH7727's interrupt controller (INTC).
#include <hinoki/board.h>

#include "common/register.h"
#include "common/sh_priorities.h"
#include "drivers.h"

namespace hinoki::board {
namespace {

constexpr uintptr_t ipra = 0xfffffee2;
constexpr uintptr_t iprb = 0xfffffee4;
constexpr uintptr_t iprc = 0xa4000016;
constexpr uintptr_t iprd = 0xa4000018;
constexpr uintptr_t ipre = 0xa400001a;
constexpr uintptr_t iprf = 0xa4000220;
constexpr uintptr_t iprg = 0xa4000222;

constexpr Register16 icr1{0xa4000010};
constexpr uint16_t icr1_encoded_levels = 0x4000;
constexpr Register16 icr2{0xa4000012};    // bit n: PINTn is active high
constexpr Register16 pinter{0xa4000014};  // bit n: PINTn is enabled

constexpr PriorityField priority_fields[] = {
    {INHNO_TMU0, INHNO_TMU0, ipra, 12},
    {INHNO_TMU1, INHNO_TMU1, ipra, 8},
    {INHNO_TMU2, INHNO_TMU2, ipra, 4},
    {INHNO_RTC_ALARM, INHNO_RTC_CARRY, ipra, 0},
    {INHNO_WDT, INHNO_WDT, iprb, 12},
    {0x580, 0x5a0, iprb, 8},  // refresh
    {INHNO_SCI_ERI, INHNO_SCI_TEI, iprb, 4},
    {INHNO_IRQ3, INHNO_IRQ3, iprc, 12},
    {INHNO_IRQ2, INHNO_IRQ2, iprc, 8},
    {INHNO_IRQ1, INHNO_IRQ1, iprc, 4},
    {INHNO_IRQ0, INHNO_IRQ0, iprc, 0},
    {INHNO_PINT0_7, INHNO_PINT0_7, iprd, 12},
    {INHNO_PINT8_15, INHNO_PINT8_15, iprd, 8},
    {INHNO_IRQ5, INHNO_IRQ5, iprd, 4},
    {INHNO_IRQ4, INHNO_IRQ4, iprd, 0},
    {INHNO_DMAC0, INHNO_DMAC3, ipre, 12},
    {INHNO_SCIF_ERI, INHNO_SCIF_TXI, ipre, 4},
    {INHNO_ADC, INHNO_ADC, ipre, 0},
    {INHNO_LCDC, INHNO_LCDC, iprf, 8},
    {INHNO_PC_CARD, INHNO_PC_CARD, iprf, 4},
    {0xb00, 0xb60, iprf, 0},  // SIOF
    {INHNO_USB_HOST, INHNO_USB_HOST, iprg, 12},
    {INHNO_USB_FUNCTION0, INHNO_USB_FUNCTION0, iprg, 8},
    {INHNO_USB_FUNCTION1, INHNO_USB_FUNCTION1, iprg, 4},
    {INHNO_AFE, INHNO_AFE, iprg, 0},
};

}  // namespace

void reset_interrupt_controller() {
  static constexpr uintptr_t priority_registers[] = {ipra, iprb, iprc, iprd, ipre, iprf, iprg};
  for (const uintptr_t address : priority_registers) Register16{address}.write(0);
  icr1.write(icr1_encoded_levels);
  icr2.write(0);
  pinter.write(0);
}

void enable_port_interrupt(int pin, bool while_high) {
  icr2.update(1 << pin, while_high ? 1 << pin : 0);
  pinter.update(1 << pin, 1 << pin);
}

void disable_port_interrupt(int pin) { pinter.update(1 << pin, 0); }

}  // namespace hinoki::board

int hinoki_interrupt_enable(unsigned number, unsigned priority) {
  using namespace hinoki::board;
  const MaskedScope masked;
  if (!set_priority(priority_fields, number, priority)) return 0;
  // Until now these four pins have been one encoded level, as JSP has them.
  if (number >= INHNO_IRQ0 && number <= INHNO_IRQ3) icr1.update(icr1_encoded_levels, 0);
  return 1;
}
