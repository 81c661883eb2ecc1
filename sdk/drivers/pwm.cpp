// No timer makes 0% and 100% cleanly, so for those the pin goes back to its port.
#include "drivers/pin_claims.h"

#if HINOKI_HAS_PWM
#include <hinoki/drivers/pwm.h>

namespace hinoki::drivers {
namespace {

struct Wave {
  uint8_t pin;
  uint16_t period;  // 0 while the channel is closed
  uint16_t high;

  bool is_pulsing() const { return high != 0 && high != period; }
};

Wave waves[HINOKI_PWM_CHANNELS];

Wave* wave_of(unsigned pin) {
  for (Wave& wave : waves) {
    if (wave.period != 0 && wave.pin == pin) return &wave;
  }
  return nullptr;
}

void set_high_time(Wave& wave, uint16_t high) {
  if (high == wave.high) return;
  const unsigned channel = &wave - waves;
  const bool was_pulsing = wave.is_pulsing();
  wave.high = high;
  if (!wave.is_pulsing()) {
    Pin(wave.pin).write(high != 0);
    if (was_pulsing) board::pwm_stop(channel);
  } else if (was_pulsing) {
    board::pwm_change(channel, high);
  } else {
    board::pwm_start(channel, wave.pin, high);
  }
}

}  // namespace
}  // namespace hinoki::drivers

using namespace hinoki;
using namespace hinoki::drivers;

ER hinoki_pwm_open(unsigned pin, uint32_t hertz) noexcept {
  const MaskedScope masked;
  if (const ER error = check_free(pin, HINOKI_PIN_OUTPUT)) return error;
  uint32_t period = 0;
  const ER_ID channel = board::pwm_claim(pin, hertz, period);
  if (channel < 0) return channel;
  waves[channel] = {static_cast<uint8_t>(pin), static_cast<uint16_t>(period), 0};
  take_pin(pin, PinUse::pwm, HINOKI_PIN_OUTPUT);
  return E_OK;
}

ER hinoki_pwm_close(unsigned pin) noexcept {
  const MaskedScope masked;
  Wave* const wave = wave_of(pin);
  if (wave == nullptr) return E_OBJ;
  set_high_time(*wave, 0);
  board::pwm_release(wave - waves);
  wave->period = 0;
  free_pin(pin);
  return E_OK;
}

ER hinoki_pwm_set_duty(unsigned pin, uint32_t part, uint32_t whole) noexcept {
  if (whole == 0 || whole > UINT16_MAX || part > whole) return E_PAR;
  const MaskedScope masked;
  Wave* const wave = wave_of(pin);
  if (wave == nullptr) return E_OBJ;
  set_high_time(*wave, (wave->period * part + whole / 2) / whole);
  return E_OK;
}
#endif
