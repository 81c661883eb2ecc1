// Analogue inputs. These calls are for tasks. See docs/drivers.md.
#pragma once

#include <hinoki/drivers/board.h>

#if !HINOKI_HAS_ADC
#error "this board has no A/D converter; <hinoki/drivers/board.h> gives HINOKI_HAS_ADC to test"
#endif

/// The highest reading. A step is HINOKI_ANALOG_MILLIVOLTS / 1024.
#define HINOKI_ADC_MAX 1023

#ifdef __cplusplus
extern "C" {
#endif

/// Takes a HINOKI_PIN. E_NOSPT if it is no analogue input, E_OBJ if it is taken.
ER hinoki_adc_open(unsigned pin) HINOKI_NOEXCEPT;
/// Frees the pin.
ER hinoki_adc_close(unsigned pin) HINOKI_NOEXCEPT;
/// Converts once, and gives 0 to HINOKI_ADC_MAX. E_OBJ unless the pin is open, E_TMOUT if the
/// converter does not answer.
ER_UINT hinoki_adc_read(unsigned pin) HINOKI_NOEXCEPT;
/// The same, in millivolts.
ER_UINT hinoki_adc_read_millivolts(unsigned pin) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#if HINOKI_HANDLES_
extern "C++" {
namespace hinoki {

/// An analogue input.
class AnalogInput : public detail::PinHandle {
 public:
  using PinHandle::PinHandle;

  /// Takes the pin, as hinoki_adc_open does.
  Status open() const { return Status(hinoki_adc_open(pin())); }
  /// Frees it.
  Status close() const { return Status(hinoki_adc_close(pin())); }
  /// Converts once, and gives 0 to HINOKI_ADC_MAX.
  Result<uint16_t> read() const { return detail::counted<uint16_t>(hinoki_adc_read(pin())); }
  /// The same, in millivolts.
  Result<uint16_t> read_millivolts() const {
    return detail::counted<uint16_t>(hinoki_adc_read_millivolts(pin()));
  }
};

}  // namespace hinoki
}
#endif
