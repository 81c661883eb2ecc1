// The tick, and the time between ticks.
#include "services/tick.h"

#include <timer.h>

#include "kernel/runtime_support.h"
#include "services/devices.h"
#include "services/serial_line.h"

namespace hinoki::services {
namespace {

uint32_t acknowledged_microseconds;

// The timer cannot tell how often it has wrapped while its interrupt was held up, so time stands
// still rather than go back. Call masked.
uint32_t microseconds_since_tick() {
  static uint32_t latest_tick;
  static uint32_t latest;
  const uint32_t ticks_since = hinoki_kernel.ticks - latest_tick;
  uint32_t least = ticks_since == 0 ? latest : 0;
  if (ticks_since == 1 && latest > 1000) least = latest - 1000;
  const uint32_t now = board::tick_microseconds();
  latest_tick = hinoki_kernel.ticks;
  latest = now > least ? now : least;
  return latest;
}

}  // namespace

uint32_t running_microseconds() { return acknowledged_microseconds + board::tick_microseconds(); }

}  // namespace hinoki::services

void timer_initialize(VP_INT /*unused*/) {
  hinoki::board::tick_start();
  hinoki::services::tick_is_running = true;
}

void timer_terminate(VP_INT /*unused*/) { hinoki::board::tick_stop(); }

void timer_handler() {
  if constexpr (hinoki::services::has_serial_lines) {
    const hinoki::board::MaskedScope masked;
    hinoki::board::tick_acknowledge();
    hinoki::services::acknowledged_microseconds += 1000;
  } else {
    hinoki::board::tick_acknowledge();
  }
  isig_tim();
}

ER vxget_tim(SYSUTIM* time) noexcept {
  if (!hinoki::kernel::in_task()) return E_CTX;
  SYSTIM milliseconds = 0;
  uint32_t microseconds = 0;
  {
    const hinoki::board::MaskedScope masked;
    milliseconds = hinoki::kernel::system_time();
    if (hinoki::services::tick_is_running)
      microseconds = hinoki::services::microseconds_since_tick();
  }
  *time = SYSUTIM{milliseconds} * 1000 + microseconds;
  return E_OK;
}
