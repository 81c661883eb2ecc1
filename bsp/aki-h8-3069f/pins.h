// The I/O ports, as far as the DRAM, the LAN chip and the console leave them free.
#pragma once

#include <hinoki/board.h>

#include "common/pin_uses.h"
#include "common/register.h"

// What was last written to each direction register, by port number. jsp_helpers.h uses it too.
extern "C" uint8_t hinoki_port_directions[];

namespace hinoki::board {

// A free pin. Change it masked.
class Pin {
 public:
  static bool is_free(unsigned pin) {
    return pin < HINOKI_PIN_LIMIT && (free_pins[pin / 8] >> (pin % 8) & 1) != 0;
  }

  explicit Pin(unsigned pin) : port_(pin / 8), mask_(1 << (pin % 8)) {}

  bool has(HinokiPinMode mode) const {
    if (mode == HINOKI_PIN_INPUT_PULL_UP) return port_ == pull_up_port;
    return mode == HINOKI_PIN_INPUT || !is_input_only();
  }
  bool can_pull_low() const { return !is_input_only(); }

  void set_mode(HinokiPinMode mode) const {
    if (is_input_only()) return;
    if (port_ == pull_up_port) p4pcr.update(mask_, mode == HINOKI_PIN_INPUT_PULL_UP ? mask_ : 0);
    direction().write(assign(hinoki_port_directions, mode == HINOKI_PIN_OUTPUT));
  }
  void write(bool high) const {
    if (!is_input_only()) drive(high);
  }
  void drive(bool high) const { data().write(assign(written_levels, high)); }
  void pull_low(bool low) const { direction().write(assign(hinoki_port_directions, low)); }
  bool read() const { return (data().read() & mask_) != 0; }

 private:
  static constexpr unsigned port_limit = HINOKI_PIN_LIMIT / 8;
  static constexpr unsigned pull_up_port = 4;
  static constexpr Register8 p4pcr{0xfee03e};
  // By port number. P91 and P93 are the console, P95 is the LAN chip's interrupt, PB4 is CAS.
  static constexpr uint8_t free_pins[port_limit] = {0,    0,    0,    0,    0xff, 0,
                                                    0x07, 0xff, 0x03, 0x15, 0xff, 0xef};
  // Reading a data register gives an input's level, not what was written for it.
  static inline uint8_t written_levels[port_limit];

  // Port 8's directions select the bus's chip selects.
  bool is_input_only() const { return port_ == 7 || port_ == 8; }
  Register8 direction() const { return Register8{0xfee000 + port_ - 1}; }
  Register8 data() const { return Register8{0xffffd0 + port_ - 1}; }
  // Changes this pin's bit in a port's shadow, and returns the whole byte.
  uint8_t assign(uint8_t* shadows, bool set) const {
    return shadows[port_] = set ? shadows[port_] | mask_ : shadows[port_] & ~mask_;
  }

  unsigned port_;
  uint8_t mask_;
};

}  // namespace hinoki::board
