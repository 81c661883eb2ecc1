// The tick on TIMER0, as the nRF51 has no SysTick, and the spare timer on TIMER1.
#include <hinoki/board.h>
#include <t_config.h>

#include "common/periods.h"
#include "common/pin_uses.h"
#include "nrf51.h"
#include "services/devices.h"
#include "services/watchdog.h"

namespace hinoki::board {
namespace {

// Counts microseconds freely, and moves its compare value on by a period at each interrupt.
template <int index, class Count>
struct Timer {
  static constexpr uintptr_t base = 0x40008000 + 0x1000 * index;
  static constexpr Task start_task{base};
  static constexpr Task stop_task{base + 0x004};
  static constexpr Task clear_task{base + 0x00c};
  static constexpr Task capture_task{base + 0x044};
  static constexpr Event matched{base + 0x140};
  static constexpr Event echoed{base + 0x148};
  static constexpr Register32 intenset{base + 0x304};
  static constexpr Register32 bitmode{base + 0x508};
  static constexpr Register32 prescaler{base + 0x510};
  static constexpr Register32 compare{base + 0x540};
  static constexpr Register32 captured{base + 0x544};
  static constexpr Register32 echo{base + 0x548};
  static constexpr Register32 nvic_clear_pending{0xe000e280};

  // When QEMU skips idle time, a sleeping CPU wakes only at the timer event after the one that
  // interrupts it, which could be a whole wrap of the counter away. A second match, which raises no
  // interrupt and is harmless on the chip, brings that within a microsecond.
  static void match_at(Count moment) {
    compare.write(moment);
    echo.write(static_cast<Count>(moment + 1));
    echoed.clear();
  }

  static void stop() {
    stop_task.trigger();
    matched.clear();
    nvic_clear_pending.write(1U << (INHNO_TIMER0 - 16 + index));
  }

  static void start(uint32_t period) {
    stop();
    clear_task.trigger();
    bitmode.write(sizeof(Count) == 4 ? 3 : 0);
    prescaler.write(4);
    match_at(period);
    intenset.write(1U << 16);
    start_task.trigger();
  }

  static Count since(Count moment) {
    capture_task.trigger();
    return captured.read() - moment;
  }

  // Skips the matches that have gone by, as a timer that reloads itself would. One that is passed
  // unnoticed would not come again until the counter had wrapped.
  static void acknowledge(uint32_t period) {
    matched.clear();
    Count last = compare.read();
    for (uint32_t step = period;;) {
      match_at(last + step);
      const Count elapsed = since(last);
      if (elapsed < step || matched.happened()) return;
      // Aims further ahead each time, in case the period is shorter than this loop.
      last += elapsed - elapsed % period;
      if (step < 100) step *= 2;
    }
  }
};

using TickTimer = Timer<0, uint32_t>;
using SpareTimer = Timer<1, uint16_t>;

constexpr uint32_t tick_period = 1000;
uint16_t spare_period;

}  // namespace

void tick_start() {
  TickTimer::start(tick_period);
  hinoki_interrupt_enable(INHNO_TIMER, HINOKI_TICK_PRIORITY);
}

void tick_stop() { TickTimer::stop(); }
// Inlined, its loop would make every tick save all the registers.
[[gnu::noinline]] void tick_acknowledge() {
  TickTimer::acknowledge(tick_period);
  // While the kernel runs, that is so only for an inherited one.
  if (sdk_feeds_watchdog) postpone_watchdog();
}

uint32_t tick_microseconds() {
  const uint32_t elapsed = TickTimer::since(TickTimer::compare.read() - tick_period);
  return elapsed < 2 * tick_period ? elapsed : tick_period + elapsed % tick_period;
}

}  // namespace hinoki::board

int hinoki_spare_timer_start(uint32_t microseconds, unsigned priority) {
  using namespace hinoki::board;
  const MaskedScope masked;
  if (!valid_spare_period(microseconds) || spare_timer_is_taken() ||
      !hinoki_interrupt_enable(INHNO_SPARE_TIMER, priority)) {
    return 0;
  }
  note_spare_timer(TimerUse::spare);
  spare_period = microseconds;
  SpareTimer::start(microseconds);
  return 1;
}

void hinoki_spare_timer_acknowledge() {
  hinoki::board::SpareTimer::acknowledge(hinoki::board::spare_period);
}

void hinoki_spare_timer_stop() {
  using namespace hinoki::board;
  const MaskedScope masked;
  if (spare_timer_is_taken()) return;
  note_spare_timer(TimerUse::none);
  SpareTimer::stop();
}
