// Pulse-width modulation. These calls work in every context. See docs/drivers.md.
#pragma once

#include <hinoki/drivers/board.h>

#if !HINOKI_HAS_PWM
#error "this board has no PWM output; <hinoki/drivers/board.h> gives HINOKI_HAS_PWM to test"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// Takes a HINOKI_PIN and a timer, and drives the pin low. E_NOSPT if the pin has no timer, E_OBJ
/// if either is taken, E_PAR if the timer cannot come within 1% of `hertz`.
ER hinoki_pwm_open(unsigned pin, uint32_t hertz) HINOKI_NOEXCEPT;
/// Makes the pin an input, and frees it and the timer.
ER hinoki_pwm_close(unsigned pin) HINOKI_NOEXCEPT;
/// Makes the pin high for `part` / `whole` of each period, to the nearest count of the timer. The
/// pulse that is under way ends between its old length and its new one. E_PAR unless part <= whole
/// and 1 <= whole <= 65535, E_OBJ unless the pin is open.
ER hinoki_pwm_set_duty(unsigned pin, uint32_t part, uint32_t whole) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#if HINOKI_HANDLES_
extern "C++" {
namespace hinoki {

/// A PWM output.
class PwmOutput : public detail::PinHandle {
 public:
  using PinHandle::PinHandle;

  /// Takes the pin and a timer, as hinoki_pwm_open does.
  Status open(uint32_t hertz) const { return Status(hinoki_pwm_open(pin(), hertz)); }
  /// Frees them.
  Status close() const { return Status(hinoki_pwm_close(pin())); }
  /// Makes the pin high for `part` / `whole` of each period.
  Status set_duty(uint32_t part, uint32_t whole) const {
    return Status(hinoki_pwm_set_duty(pin(), part, whole));
  }
};

}  // namespace hinoki
}
#endif
