// The SH7727's ports, as far as the buses and the ST16C2550 seem to leave them free.
#pragma once

#include <hinoki/board.h>

#include "common/pin_uses.h"
#include "common/register.h"
#include "unconfirmed.h"

namespace hinoki::board {

// A free pin. Change it masked.
class Pin {
 public:
  static bool is_free(unsigned pin) {
    return pin < HINOKI_PIN_LIMIT && (free_pins[pin / 8] >> (pin % 8) & 1) != 0;
  }

  explicit Pin(unsigned pin) : port_(pin / 8), bit_(pin % 8) {}

  bool has(HinokiPinMode mode) const { return mode != HINOKI_PIN_OUTPUT || can_pull_low(); }
  bool can_pull_low() const { return port_ <= HINOKI_LAST_OUTPUT_PORT - 'A'; }

  void set_mode(HinokiPinMode mode) const {
    set_function(mode == HINOKI_PIN_OUTPUT ? 1 : mode == HINOKI_PIN_INPUT_PULL_UP ? 2 : 3);
  }
  void give_to_device() const { set_function(0); }

  void write(bool high) const {
    if (!can_pull_low()) return;
    const uint8_t mask = 1 << bit_;
    written_pins[port_] |= mask;
    written_levels[port_] = high ? written_levels[port_] | mask : written_levels[port_] & ~mask;
    data().update(written_pins[port_], written_levels[port_]);
  }
  void drive(bool high) const { write(high); }
  void pull_low(bool low) const { set_mode(low ? HINOKI_PIN_OUTPUT : HINOKI_PIN_INPUT_PULL_UP); }
  bool read() const { return (data().read() >> bit_ & 1) != 0; }

 private:
  static constexpr unsigned port_limit = HINOKI_PIN_LIMIT / 8;
  static constexpr uint8_t free_pins[port_limit] = HINOKI_FREE_PINS;
  // Reading a data register gives an input's level, not what was written for it.
  static inline uint8_t written_pins[port_limit];
  static inline uint8_t written_levels[port_limit];

  // There is no port I, and the serial port's registers lie between L's and M's.
  unsigned offset() const {
    return 2 * (port_ > 'I' - 'A' && port_ < 'M' - 'A' ? port_ - 1 : port_);
  }
  Register8 data() const { return Register8{0xa4000120 + offset()}; }
  void set_function(unsigned code) const {
    Register16{0xa4000100 + offset()}.update(3 << 2 * bit_, code << 2 * bit_);
  }

  unsigned port_;
  unsigned bit_;
};

}  // namespace hinoki::board
