// Clock, interrupt controller and reset.
#include <hinoki/board.h>
#include <hinoki_settings.h>

#include "nrf51.h"
#include "services/devices.h"

static_assert(HINOKI_CLOCK_HZ == 16'000'000, "the micro:bit's clock_hz is fixed");

void hinoki_board_initialize() {
  using namespace hinoki::board;
  meet_inherited_watchdog();
  // The internal oscillator is too inexact for the tick and the UART.
  constexpr Task start_crystal{0x40000000};
  constexpr Event crystal_started{0x40000100};
  start_crystal.trigger();
  while (!crystal_started.happened()) {
  }
  start_console();
}

int hinoki_interrupt_enable(unsigned number, unsigned priority) {
  using namespace hinoki::board;
  if (priority < 1 || priority > HINOKI_INTERRUPT_PRIORITIES || number < INHNO_POWER_CLOCK ||
      number >= HINOKI_INTERRUPT_LIMIT) {
    return 0;
  }
  // The NVIC takes only words. Each holds four priorities, in the top two bits of a byte; 0 wins.
  const unsigned irq = number - 16;
  const unsigned shift = irq % 4 * 8 + 6;
  const Register32 ipr{0xe000e400 + irq / 4 * 4};
  constexpr Register32 iser{0xe000e100};
  const MaskedScope masked;
  ipr.update(3U << shift, (HINOKI_INTERRUPT_PRIORITIES - priority) << shift);
  iser.write(1U << irq);
  return 1;
}

void hinoki_board_reset() {
  constexpr hinoki::board::Register32 aircr{0xe000ed0c};
  constexpr uint32_t keyed_reset_request = 0x05fa0004;
  hinoki_mask_all();
  hinoki_board_drain();
  asm volatile("dsb" ::: "memory");
  aircr.write(keyed_reset_request);
  for (;;) asm volatile("dsb");
}
