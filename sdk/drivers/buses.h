// The I2C and SPI buses that are open.
#pragma once

#include "drivers/pin_claims.h"

namespace hinoki::drivers {

struct Bus {
  // An I2C bus has no third pin.
  static constexpr unsigned no_pin = HINOKI_PIN_LIMIT;

  struct Pins {
    unsigned clock;
    unsigned out;
    unsigned in;
    bool operator==(const Pins&) const = default;
  };

  // Null if none is open on these pins.
  static Bus* find(const Pins& pins);
  // Null if all are open.
  static Bus* find_unused();

  bool is_on(const Pins& wanted) const { return users != 0 && pins == wanted; }

  // The chip's own master goes to the first bus that can use it, and stays until that is closed.
  bool takes(const Bus*& controllers_bus) const {
    const MaskedScope masked;
    if (controllers_bus == nullptr) controllers_bus = this;
    return controllers_bus == this;
  }

  kernel::Mutex mutex;
  Pins pins;
  uint16_t users;
  // Set during a transfer. The next finds it so if that one failed, or its task was terminated.
  bool is_unsettled;
  uint8_t selected_pin;
};

inline constinit Bus buses[4]{};

inline Bus* Bus::find(const Pins& pins) {
  for (Bus& bus : buses) {
    if (bus.is_on(pins)) return &bus;
  }
  return nullptr;
}

inline Bus* Bus::find_unused() {
  for (Bus& bus : buses) {
    if (bus.users == 0) return &bus;
  }
  return nullptr;
}

}  // namespace hinoki::drivers
