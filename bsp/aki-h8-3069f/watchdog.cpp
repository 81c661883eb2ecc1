// The watchdog, which also serves for a reset.
#include <hinoki/board.h>
#include <hinoki_settings.h>

#include "common/periods.h"
#include "common/register.h"
#include "services/devices.h"

namespace hinoki::board {
namespace {

// TCSR and TCNT are written through one word, whose upper half says which is meant.
constexpr Register16 watchdog_port{0xffff8c};
constexpr Register8 watchdog_status{0xffff8c};
constexpr uint16_t tcnt_key = 0x5a00;
constexpr uint16_t tcsr_key = 0xa500;
constexpr uint16_t tcsr_reset_on_overflow = 0x40;
constexpr uint16_t tcsr_run = 0x20;
constexpr uint16_t tcsr_clock_by_4096 = 7;

uint8_t watchdog_start_value;

// It may be serving the application as an interval timer instead.
[[gnu::always_inline]] inline bool watchdog_is_armed() {
  constexpr uint8_t armed = tcsr_reset_on_overflow | tcsr_run;
  return (watchdog_status.read() & armed) == armed;
}

void run_watchdog(uint8_t start_value) {
  const MaskedScope masked;
  watchdog_start_value = start_value;
  // Running comes first, because the counter is held at 0 while it is stopped.
  watchdog_port.write(tcsr_key | tcsr_reset_on_overflow | tcsr_run | tcsr_clock_by_4096);
  hinoki_watchdog_feed();
}

}  // namespace

void postpone_watchdog() {
  if (watchdog_is_armed()) watchdog_port.write(tcnt_key);
}

void hinoki_board_halting() {
  if (watchdog_is_armed()) watchdog_port.write(tcsr_key);
}

}  // namespace hinoki::board

uint32_t hinoki_watchdog_start(uint32_t milliseconds) {
  const hinoki::board::WatchdogPeriod period(milliseconds, HINOKI_CLOCK_HZ);
  hinoki::board::run_watchdog(period.start);
  return period.milliseconds;
}

void hinoki_watchdog_feed() {
  using namespace hinoki::board;
  watchdog_port.write(tcnt_key | watchdog_start_value);
}

void hinoki_board_reset() {
  hinoki_mask_all();
  hinoki_board_drain();
  hinoki::board::run_watchdog(0xff);
  for (;;) asm volatile("");
}
