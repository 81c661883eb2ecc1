// What each pin, and the spare timer, is being used for, so that one that is taken can be refused.
// Call these masked.
#pragma once

#include <hinoki/board.h>
#include <hinoki_settings.h>

namespace hinoki::board {

#ifdef HINOKI_DRIVERS
constexpr bool has_drivers = true;
#else
constexpr bool has_drivers = false;
#endif

enum class PinUse : uint8_t { none, gpio, serial, adc, dac, pwm, capture, bus, chip_select };

inline PinUse pin_uses[HINOKI_PIN_LIMIT];

// The spare timer also serves for PWM or capture.
enum class TimerUse : uint8_t { none, spare, driver };
inline TimerUse spare_timer_use;

inline bool spare_timer_is_taken() { return has_drivers && spare_timer_use == TimerUse::driver; }
inline void note_spare_timer(TimerUse use) {
  if (has_drivers) spare_timer_use = use;
}

inline bool is_used_for(unsigned pin, PinUse use) {
  return pin < HINOKI_PIN_LIMIT && pin_uses[pin] == use;
}

// The calls of <hinoki/board.h>, on a board's class of pins.
template <class Pin>
struct Gpio {
  static bool configure(unsigned pin, HinokiPinMode mode) {
    if (!may_touch(pin) || !Pin(pin).has(mode)) return false;
    if (has_drivers) pin_uses[pin] = PinUse::gpio;
    Pin(pin).set_mode(mode);
    return true;
  }
  static void write(unsigned pin, bool high) {
    if (may_touch(pin)) Pin(pin).write(high);
  }
  static bool read(unsigned pin) { return Pin::is_free(pin) && Pin(pin).read(); }

 private:
  static bool may_touch(unsigned pin) {
    return Pin::is_free(pin) && (!has_drivers || pin_uses[pin] <= PinUse::gpio);
  }
};

}  // namespace hinoki::board
