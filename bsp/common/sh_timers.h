// A SuperH timer unit (TMU), and the tick and the spare timer on its channels.
#pragma once

#include <hinoki/board.h>

#include "periods.h"
#include "register.h"
#include "services/devices.h"

namespace hinoki::board {

struct ShTimerControl : Register<ShTimerControl, uint16_t> {
  using Register::Register;
  static constexpr Bit<8, Access::write_zero_clears> unf{};  // underflow
  static constexpr Bit<5> unie{};                            // underflow interrupt enable
};

// The unit counts `clock_hz` / `divider`, and a period is `extra_counts` longer than TCOR.
template <uintptr_t start_address, uintptr_t channel_0_address, uint32_t clock_hz, uint32_t divider,
          uint32_t extra_counts>
struct ShTimerUnit {
  static_assert(divider == 4 || divider == 16);
  static_assert(clock_hz % 16'000 == 0, "an exact tick needs clock_hz in steps of 16000");
  static constexpr uint32_t counts_per_millisecond = clock_hz / 1000 / divider;
  static constexpr uint16_t prescaler = divider == 4 ? 0 : 1;

  template <int index>
  struct Channel {
    static constexpr uintptr_t base = channel_0_address + 12 * index;
    static constexpr Register8 tstr{start_address};
    static constexpr Register32 tcor{base};
    static constexpr Register32 tcnt{base + 4};
    static constexpr ShTimerControl tcr{base + 8};

    static void stop() {
      tstr.update(1 << index, 0);
      tcr.write(prescaler);
    }

    static void start(uint32_t counts) {
      stop();
      tcor.write(counts - extra_counts);
      tcnt.write(counts - extra_counts);
      tcr.set(ShTimerControl::unie);
      tstr.update(1 << index, 1 << index);
    }

    [[gnu::always_inline]] static void acknowledge() {
      tcr.write(ShTimerControl::unie.mask | prescaler);
      // Reading back makes the write land before the handler can return.
      tcr.read();
    }

    static void start_tick(unsigned interrupt, unsigned priority) {
      hinoki_interrupt_enable(interrupt, priority);
      start(counts_per_millisecond);
    }

    // tick_microseconds.
    [[gnu::always_inline]] static uint32_t microseconds_since_tick() {
      constexpr uint32_t top = counts_per_millisecond - extra_counts;
      uint32_t counts = top - tcnt.read();
      // The underflow may have come after that reading.
      if (tcr.test(ShTimerControl::unf)) counts = counts_per_millisecond + top - tcnt.read();
      return counts * 1000 / counts_per_millisecond;
    }

    // hinoki_spare_timer_start.
    static bool start_spare(uint32_t microseconds, unsigned interrupt, unsigned priority) {
      const MaskedScope masked;
      if (!valid_spare_period(microseconds) || !hinoki_interrupt_enable(interrupt, priority)) {
        return false;
      }
      start(spare_timer_counts(microseconds, counts_per_millisecond));
      return true;
    }

    static void stop_spare() {
      const MaskedScope masked;
      stop();
    }
  };
};

}  // namespace hinoki::board
