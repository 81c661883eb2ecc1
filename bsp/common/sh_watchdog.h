// The watchdog of a SuperH, which also serves for a reset.
#pragma once

#include <hinoki/board.h>

#include "periods.h"
#include "register.h"
#include "services/devices.h"

namespace hinoki::board {

// The addresses are those of WTCNT and WTCSR, and the clock is the peripheral one.
template <uintptr_t counter_address, uintptr_t control_address, uint32_t clock_hz>
class ShWatchdog {
 public:
  static uint32_t start(uint32_t milliseconds) {
    const WatchdogPeriod period(milliseconds, clock_hz);
    run_from(period.start);
    return period.milliseconds;
  }

  static void feed() { set_counter(start_value_); }

  // These two leave it alone while it serves the application as an interval timer.
  [[gnu::always_inline]] static void postpone() {
    if ((status.read() & armed) == armed) set_counter(0);
  }
  [[gnu::always_inline]] static void stop() {
    const uint8_t mode = status.read();
    if ((mode & armed) == armed) set_control(mode & ~run);
  }

  [[noreturn]] static void reset_board() {
    hinoki_mask_all();
    hinoki_board_drain();
    run_from(0xff);
    for (;;) asm volatile("");
  }

 private:
  static constexpr Register8 status{control_address};
  static constexpr uint8_t run = 0x80;
  static constexpr uint8_t reset_on_overflow = 0x40;
  static constexpr uint8_t clock_by_4096 = 7;
  static constexpr uint8_t armed = run | reset_on_overflow;

  // Each register takes a byte only with its key in the upper half of a word.
  [[gnu::always_inline]] static void set_counter(uint8_t value) {
    Register16{counter_address}.write(0x5a00 | value);
  }
  [[gnu::always_inline]] static void set_control(uint8_t value) {
    Register16{control_address}.write(0xa500 | value);
  }

  static void run_from(uint8_t start_value) {
    const MaskedScope masked;
    start_value_ = start_value;
    // The mode and the clock may change only while it is stopped.
    set_control(clock_by_4096);
    set_control(reset_on_overflow | clock_by_4096);
    feed();
    set_control(armed | clock_by_4096);
  }

  static inline uint8_t start_value_;
};

}  // namespace hinoki::board
