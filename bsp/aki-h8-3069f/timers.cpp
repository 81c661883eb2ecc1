// The tick and the spare timer, on channels 0 and 1 of the 16-bit timer.
#include <hinoki/board.h>
#include <t_config.h>

#include "common/periods.h"
#include "common/pin_uses.h"
#include "common/register.h"
#include "services/devices.h"

namespace hinoki::board {
namespace {

constexpr uint32_t counts_per_millisecond = HINOKI_CLOCK_HZ / 8000;
static_assert(HINOKI_CLOCK_HZ % 8000 == 0, "an exact tick needs clock_hz in steps of 8000");
static_assert(spare_timer_counts(longest_spare_period, counts_per_millisecond) <= 0x10000,
              "clock_hz is above what the H8/3069F takes");

template <int channel>
struct Timer16 {
  // The channels share this register. A flag clears only if it was read as 1 and is written as 0,
  // so clearing one cannot lose another.
  struct Tisra : Register<Tisra, uint8_t> {
    using Base = Register<Tisra, uint8_t>;
    using Base::Base;
    static constexpr typename Base::template Bit<4 + channel> enable{};
    static constexpr typename Base::template Bit<channel, Access::write_zero_clears> matched{};
  };

  static constexpr uintptr_t base = 0xffff68 + 8 * channel;
  static constexpr Register8 tstr{0xffff60};
  static constexpr Tisra tisra{0xffff64};
  static constexpr Register8 tcr{base};
  static constexpr Register16 tcnt{base + 2};
  static constexpr Register16 gra{base + 4};
  static constexpr uint8_t tcr_clear_on_gra = 0x20;
  static constexpr uint8_t tcr_clock_by_8 = 0x03;

  static void stop() {
    tstr.update(1 << channel, 0);
    tisra.clear(Tisra::enable);
    acknowledge();
  }

  static void start(uint32_t counts) {
    stop();
    tcr.write(tcr_clear_on_gra | tcr_clock_by_8);
    gra.write(counts - 1);  // The match comes as the counter leaves this value.
    tcnt.write(0);
    tisra.set(Tisra::enable);
    tstr.update(0, 1 << channel);
  }

  // One instruction, so that a nested handler cannot change the other bits in between.
  static void acknowledge() { asm volatile("bclr %0, @0xffff64:8" : : "i"(channel) : "memory"); }
  static bool matched() { return tisra.test(Tisra::matched); }
};

using TickTimer = Timer16<0>;
using SpareTimer = Timer16<1>;

}  // namespace

void tick_start() {
  hinoki_interrupt_enable(INHNO_TIMER, HINOKI_TICK_PRIORITY);
  TickTimer::start(counts_per_millisecond);
}

void tick_stop() { TickTimer::stop(); }
void tick_acknowledge() { TickTimer::acknowledge(); }

uint32_t tick_microseconds() {
  uint32_t counts = TickTimer::tcnt.read();
  // The match may have come after that reading.
  if (TickTimer::matched()) counts = counts_per_millisecond + TickTimer::tcnt.read();
  return counts * 1000 / counts_per_millisecond;
}

}  // namespace hinoki::board

int hinoki_spare_timer_start(uint32_t microseconds, unsigned priority) {
  using namespace hinoki::board;
  const uint32_t counts = spare_timer_counts(microseconds, counts_per_millisecond);
  const MaskedScope masked;
  if (!valid_spare_period(microseconds) || spare_timer_is_taken() ||
      !hinoki_interrupt_enable(INHNO_SPARE_TIMER, priority)) {
    return 0;
  }
  note_spare_timer(TimerUse::spare);
  SpareTimer::start(counts);
  return 1;
}

void hinoki_spare_timer_acknowledge() { hinoki::board::SpareTimer::acknowledge(); }

void hinoki_spare_timer_stop() {
  using namespace hinoki::board;
  const MaskedScope masked;
  if (spare_timer_is_taken()) return;
  note_spare_timer(TimerUse::none);
  SpareTimer::stop();
}
