#include "drivers/pin_claims.h"

using namespace hinoki;
using namespace hinoki::drivers;

#if HINOKI_HAS_ADC
#include <hinoki/drivers/adc.h>

ER hinoki_adc_open(unsigned pin) noexcept {
  const MaskedScope masked;
  if (const ER error = check_free(pin)) return error;
  if (!board::adc_has(pin)) return E_NOSPT;
  take_pin(pin, PinUse::adc, HINOKI_PIN_INPUT);
  board::adc_connect(pin);
  return E_OK;
}

ER hinoki_adc_close(unsigned pin) noexcept {
  const MaskedScope masked;
  if (!is_used_for(pin, PinUse::adc)) return E_OBJ;
  free_pin(pin);
  return E_OK;
}

ER_UINT hinoki_adc_read(unsigned pin) noexcept {
  static constinit kernel::Mutex converter{};
  if (const ER error = check_call()) return error;
  const Lock lock(converter);
  if (const ER error = lock.error()) return error;
  if (!is_used_for(pin, PinUse::adc)) return E_OBJ;
  board::adc_start(pin);
  int reading = -1;
  const ER error = await_device([&] { return (reading = board::adc_result(pin)) >= 0; });
  return error != E_OK ? error : reading;
}

ER_UINT hinoki_adc_read_millivolts(unsigned pin) noexcept {
  constexpr int steps = HINOKI_ADC_MAX + 1;
  const ER_UINT reading = hinoki_adc_read(pin);
  return reading < 0 ? reading : (reading * HINOKI_ANALOG_MILLIVOLTS + steps / 2) / steps;
}
#endif

#if HINOKI_HAS_DAC
#include <hinoki/drivers/dac.h>

ER hinoki_dac_open(unsigned pin) noexcept {
  const MaskedScope masked;
  if (const ER error = check_free(pin)) return error;
  if (!board::dac_has(pin)) return E_NOSPT;
  take_pin(pin, PinUse::dac, HINOKI_PIN_INPUT);
  board::dac_write(pin, 0);
  board::dac_enable(pin, true);
  return E_OK;
}

ER hinoki_dac_close(unsigned pin) noexcept {
  const MaskedScope masked;
  if (!is_used_for(pin, PinUse::dac)) return E_OBJ;
  board::dac_enable(pin, false);
  free_pin(pin);
  return E_OK;
}

ER hinoki_dac_write(unsigned pin, unsigned value) noexcept {
  if (value > HINOKI_DAC_MAX) return E_PAR;
  const MaskedScope masked;
  if (!is_used_for(pin, PinUse::dac)) return E_OBJ;
  board::dac_write(pin, value);
  return E_OK;
}

ER hinoki_dac_write_millivolts(unsigned pin, unsigned millivolts) noexcept {
  constexpr unsigned full_scale = HINOKI_ANALOG_MILLIVOLTS;
  if (millivolts > full_scale) return E_PAR;
  const unsigned value = (millivolts * (HINOKI_DAC_MAX + 1) + full_scale / 2) / full_scale;
  return hinoki_dac_write(pin, value < HINOKI_DAC_MAX ? value : HINOKI_DAC_MAX);
}
#endif
