// An I2C master on any two pins. Being preempted only slows its clock.
#pragma once

#include "drivers/pin_claims.h"

namespace hinoki::drivers {

class I2cOnPins {
 public:
  I2cOnPins(const HinokiI2c& bus, const Limit& limit)
      : sda_(bus.sda),
        scl_(bus.scl),
        drives_clock_(HINOKI_PIN_LACKS_PULL_UP(bus.scl)),
        // At 400 kHz the clock must be low for a little more than half its period.
        half_period_ns_(530'000'000 / bus.hertz),
        limit_(limit) {}

  // Call masked.
  static void take_pins(const HinokiI2c& bus) {
    take_pin(bus.sda, PinUse::bus, released(Pin(bus.sda)));
    const bool drives = HINOKI_PIN_LACKS_PULL_UP(bus.scl);
    take_pin(bus.scl, PinUse::bus, drives ? HINOKI_PIN_OUTPUT : released(Pin(bus.scl)), drives);
  }

  bool is_idle() const { return sda_.read() && scl_.read(); }

  // Clocks until a device that was cut off in mid-byte lets go. The start that follows makes it
  // drop what it has received, which a stop alone would make it store.
  ER recover() {
    constexpr int most_clocks = 9;
    if (!sda_.read()) set_clock(false);
    set_data(true);
    raise_clock();
    for (int clocks = 0; clocks < most_clocks && error_ == E_OK && !sda_.read(); ++clocks) {
      set_clock(false);
      raise_clock();
    }
    if (error_ == E_OK && !sda_.read()) return E_SYS;
    start();
    stop();
    return error_;
  }

  ER transfer(const board::I2cMessage& message) {
    ER refusal = E_OK;
    if (message.out_size != 0 || message.in_size == 0) {
      start();
      if (!send(message.address << 1)) refusal = E_NOEXS;
      for (size_t index = 0; index < message.out_size && refusal == E_OK; ++index) {
        if (!send(message.out[index])) refusal = E_OBJ;
      }
    }
    if (message.in_size != 0 && refusal == E_OK) {
      start();
      if (!send(message.address << 1 | 1)) refusal = E_NOEXS;
      for (size_t left = message.in_size; left != 0 && refusal == E_OK && error_ == E_OK; --left) {
        message.in[message.in_size - left] = receive(left > 1);
      }
    }
    stop();
    if (error_ != E_OK) return error_;
    // Every acknowledgement was false if the line is stuck.
    return sda_.read() ? refusal : E_SYS;
  }

 private:
  static HinokiPinMode released(const Pin& pin) {
    return pin.has(HINOKI_PIN_INPUT_PULL_UP) ? HINOKI_PIN_INPUT_PULL_UP : HINOKI_PIN_INPUT;
  }

  [[gnu::always_inline]] static void set_line(const Pin& pin, bool high) {
    const MaskedScope masked;
    pin.pull_low(!high);
  }

  [[gnu::noinline]] void set_data(bool high) const { set_line(sda_, high); }
  [[gnu::noinline]] void set_clock(bool high) const {
    drives_clock_ ? write_pin(scl_, high) : set_line(scl_, high);
  }
  void pause() const { sil_dly_nse(half_period_ns_); }

  [[gnu::noinline, gnu::cold]] void await_clock() {
    error_ = await_device(limit_, [this] { return scl_.read(); });
  }

  [[gnu::noinline]] void raise_clock() {
    if (error_ != E_OK) return;
    pause();
    set_clock(true);
    if (!scl_.read()) await_clock();
    pause();
  }

  void start() {
    set_data(true);
    raise_clock();
    if (error_ != E_OK) return;
    set_data(false);
    pause();
    set_clock(false);
  }

  void stop() {
    if (error_ == E_OK) set_data(false);
    raise_clock();
    set_data(true);
    pause();
  }

  // Clocks nine bits out, and gives the nine that were on the line.
  [[gnu::noinline]] unsigned exchange(unsigned bits) {
    const unsigned changes = bits ^ bits >> 1;
    unsigned seen = 0;
    for (unsigned bit = 0x100; bit != 0 && error_ == E_OK; bit >>= 1) {
      if (bit == 0x100 || (changes & bit) != 0) set_data((bits & bit) != 0);
      raise_clock();
      if (sda_.read()) seen |= bit;
      // After an error the clock is left alone, so that no device sees the rest.
      if (error_ == E_OK) set_clock(false);
    }
    return seen;
  }

  bool send(uint8_t byte) { return (exchange(byte << 1 | 1) & 1) == 0 && error_ == E_OK; }
  uint8_t receive(bool wants_more) { return exchange(wants_more ? 0x1fe : 0x1ff) >> 1; }

  Pin sda_;
  Pin scl_;
  bool drives_clock_;
  uint32_t half_period_ns_;
  const Limit& limit_;
  ER error_ = E_OK;
};

}  // namespace hinoki::drivers
