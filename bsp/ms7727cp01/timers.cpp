// The tick and the spare timer, on channels 0 and 1 of the timer unit.
#include <t_config.h>

#include "drivers.h"

namespace hinoki::board {

using TickTimer = TimerUnit::Channel<0>;
using SpareTimer = TimerUnit::Channel<1>;

void tick_start() { TickTimer::start_tick(INHNO_TIMER, HINOKI_TICK_PRIORITY); }
void tick_stop() { TickTimer::stop(); }
void tick_acknowledge() { TickTimer::acknowledge(); }
uint32_t tick_microseconds() { return TickTimer::microseconds_since_tick(); }

}  // namespace hinoki::board

int hinoki_spare_timer_start(uint32_t microseconds, unsigned priority) {
  return hinoki::board::SpareTimer::start_spare(microseconds, INHNO_SPARE_TIMER, priority);
}
void hinoki_spare_timer_acknowledge() { hinoki::board::SpareTimer::acknowledge(); }
void hinoki_spare_timer_stop() { hinoki::board::SpareTimer::stop_spare(); }
