// The tick and the spare timer, on channels 0 and 1 of the timer unit.
#include <t_config.h>

#include "common/sh_timers.h"
#include "drivers.h"

namespace hinoki::board {

// QEMU gains up to one count at each acknowledgement, so the counts are as short as they can be. It
// reloads the counter as that reaches 0, one count before the chip does.
using TimerUnit =
    ShTimerUnit<0xffd80004, 0xffd80008, HINOKI_CLOCK_HZ, /*divider=*/4, /*extra_counts=*/0>;
using TickTimer = TimerUnit::Channel<0>;
using SpareTimer = TimerUnit::Channel<1>;

void tick_start() { TickTimer::start_tick(INHNO_TIMER, HINOKI_TICK_PRIORITY); }
void tick_stop() { TickTimer::stop(); }
void tick_acknowledge() { TickTimer::acknowledge(); }
uint32_t tick_microseconds() { return TickTimer::microseconds_since_tick(); }

// QEMU reloads a timer before it raises the interrupt. If the CPU sleeps and no other timer is due
// sooner, it skips a whole period in between. So channel 3 runs, with no interrupt, to be sooner.
void start_pace_timer() {
  constexpr Register8 tstr2{0xfe100004};
  constexpr Register32 tcor3{0xfe100008};
  constexpr Register32 tcnt3{0xfe10000c};
  constexpr ShTimerControl tcr3{0xfe100010};
  constexpr uint32_t counts = spare_timer_counts(200, TimerUnit::counts_per_millisecond);
  tcr3.write(TimerUnit::prescaler);
  tcor3.write(counts);
  tcnt3.write(counts);
  tstr2.write(1);
}

}  // namespace hinoki::board

int hinoki_spare_timer_start(uint32_t microseconds, unsigned priority) {
  return hinoki::board::SpareTimer::start_spare(microseconds, INHNO_SPARE_TIMER, priority);
}
void hinoki_spare_timer_acknowledge() { hinoki::board::SpareTimer::acknowledge(); }
void hinoki_spare_timer_stop() { hinoki::board::SpareTimer::stop_spare(); }
