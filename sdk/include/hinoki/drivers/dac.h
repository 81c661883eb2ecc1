// Analogue outputs. These calls work in every context. See docs/drivers.md.
#pragma once

#include <hinoki/drivers/board.h>

#if !HINOKI_HAS_DAC
#error "this board has no D/A converter; <hinoki/drivers/board.h> gives HINOKI_HAS_DAC to test"
#endif

/// The highest value. A step is HINOKI_ANALOG_MILLIVOLTS / 256.
#define HINOKI_DAC_MAX 255

#ifdef __cplusplus
extern "C" {
#endif

/// Takes a HINOKI_PIN, and drives it at 0 V. E_NOSPT if it is no analogue output, E_OBJ if it is
/// taken.
ER hinoki_dac_open(unsigned pin) HINOKI_NOEXCEPT;
/// Lets the pin float, and frees it.
ER hinoki_dac_close(unsigned pin) HINOKI_NOEXCEPT;
/// Sets the output. E_PAR above HINOKI_DAC_MAX, E_OBJ unless the pin is open.
ER hinoki_dac_write(unsigned pin, unsigned value) HINOKI_NOEXCEPT;
/// Sets it to the nearest step. E_PAR above HINOKI_ANALOG_MILLIVOLTS.
ER hinoki_dac_write_millivolts(unsigned pin, unsigned millivolts) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#if HINOKI_HANDLES_
extern "C++" {
namespace hinoki {

/// An analogue output.
class AnalogOutput : public detail::PinHandle {
 public:
  using PinHandle::PinHandle;

  /// Takes the pin, as hinoki_dac_open does.
  Status open() const { return Status(hinoki_dac_open(pin())); }
  /// Frees it.
  Status close() const { return Status(hinoki_dac_close(pin())); }
  /// Sets the output, from 0 to HINOKI_DAC_MAX.
  Status write(unsigned value) const { return Status(hinoki_dac_write(pin(), value)); }
  /// Sets it to the nearest step.
  Status write_millivolts(unsigned millivolts) const {
    return Status(hinoki_dac_write_millivolts(pin(), millivolts));
  }
};

}  // namespace hinoki
}
#endif
