// Taking and freeing pins. Call these masked.
#pragma once

#include "drivers/chip.h"

namespace hinoki::drivers {

using board::is_used_for;
using board::MaskedScope;
using board::Pin;
using board::PinUse;

// Why the pin cannot be taken, or E_OK.
inline ER check_free(unsigned pin) {
  if (!Pin::is_free(pin)) return E_PAR;
  return board::pin_uses[pin] == PinUse::none ? E_OK : E_OBJ;
}

inline ER check_free(unsigned pin, HinokiPinMode mode) {
  if (const ER error = check_free(pin)) return error;
  return Pin(pin).has(mode) ? E_OK : E_NOSPT;
}

[[gnu::noinline]] inline void take_pin(unsigned pin, PinUse use, HinokiPinMode mode,
                                       bool high = false) {
  board::pin_uses[pin] = use;
  Pin(pin).write(high);
  Pin(pin).set_mode(mode);
}

inline void free_pin(unsigned pin) { take_pin(pin, PinUse::none, HINOKI_PIN_INPUT); }

// For an output. This one masks by itself.
[[gnu::always_inline]] inline void write_pin(const Pin& pin, bool high) {
  const MaskedScope masked;
  pin.drive(high);
}

}  // namespace hinoki::drivers
