// What the micro:bit wires to the nRF51's pins.
#pragma once

#include <hinoki/board.h>

#include "common/pin_uses.h"
#include "nrf51.h"

namespace hinoki::board::pins {

constexpr unsigned console_tx = 24;
constexpr unsigned console_rx = 25;
constexpr unsigned button_a = 17;
constexpr unsigned button_b = 26;
constexpr unsigned first_led_row = 13;
constexpr unsigned first_led_column = 4;

// The motion sensors drive P0.27-29, and share the I2C bus on P0.00 and P0.30. An output there
// would short one driver against another.
constexpr uint32_t sensors_outputs = 7U << 27;
constexpr uint32_t sensors_bus = 1U << 0 | 1U << 30;

}  // namespace hinoki::board::pins

namespace hinoki::board {

// A free pin.
class Pin {
 public:
  static bool is_free(unsigned pin) {
    return pin < HINOKI_PIN_LIMIT && pin != pins::console_tx && pin != pins::console_rx;
  }

  explicit Pin(unsigned pin) : pin_(pin) {}

  bool has(HinokiPinMode mode) const {
    return mode != HINOKI_PIN_OUTPUT || (mask() & (pins::sensors_outputs | pins::sensors_bus)) == 0;
  }
  bool can_pull_low() const { return (mask() & pins::sensors_outputs) == 0; }

  void set_mode(HinokiPinMode mode) const {
    gpio::pin_cnf(pin_).write(mode == HINOKI_PIN_OUTPUT          ? gpio::cnf_output
                              : mode == HINOKI_PIN_INPUT_PULL_UP ? gpio::cnf_input_pull_up
                                                                 : gpio::cnf_input);
  }
  void write(bool high) const { (high ? gpio::outset : gpio::outclr).write(mask()); }
  void drive(bool high) const { write(high); }
  void pull_low(bool low) const { set_mode(low ? HINOKI_PIN_OUTPUT : HINOKI_PIN_INPUT_PULL_UP); }
  bool read() const { return (gpio::in.read() & mask()) != 0; }

 private:
  uint32_t mask() const { return 1U << pin_; }

  unsigned pin_;
};

}  // namespace hinoki::board
