// For board folders that include it, having defined the four tmu_ constants. New ones use
// sh_timers.h.
#include <t_config.h>

#include "sh_timers.h"

namespace hinoki::board {

using IncludedTimerUnit = ShTimerUnit<tmu_start_address, tmu_channel_0_address, HINOKI_CLOCK_HZ,
                                      tmu_divider, tmu_extra_counts>;

// Such a folder's own code may use these names.
template <int channel>
using Tmu = IncludedTimerUnit::Channel<channel>;
using TickTimer = Tmu<0>;
using SpareTimer = Tmu<1>;
constexpr uint32_t counts_per_millisecond = IncludedTimerUnit::counts_per_millisecond;
struct Tcr : ShTimerControl {
  using ShTimerControl::ShTimerControl;
  static constexpr uint16_t prescaler = IncludedTimerUnit::prescaler;
};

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
