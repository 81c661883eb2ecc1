#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "simulator/parts/i2c_slave.h"
#include "simulator/parts/waveform.h"

namespace hinoki::simulator {

/// An LM75B, which gives the temperature in eighths of a degree. Its alarm output is not wired.
class Thermometer : public I2cSlave {
 public:
  Thermometer(const Wiring& wiring, Waveform celsius)
      : I2cSlave(wiring), celsius_(std::move(celsius)) {}

  void follow(Context& /*board*/, Waveform celsius) { celsius_ = std::move(celsius); }

 private:
  enum Register : std::uint8_t { temperature, configuration, hysteresis, limit };
  static constexpr std::uint16_t shut_down = 0x0100;

  bool addressed(Context& board, bool /*for_reading*/) override {
    bytes_ = 0;
    if ((registers_[configuration] & shut_down) == 0) {
      const long eighths = std::lround(std::clamp(celsius_.value(board), -128.0, 127.875) * 8);
      registers_[temperature] = static_cast<std::uint16_t>(eighths * 32);
    }
    return true;
  }
  void take_byte(Context& /*board*/, std::uint8_t byte) override {
    std::uint16_t& chosen = registers_.at(pointer_);
    const unsigned place = bytes_++;
    if (place == 0) pointer_ = byte % registers_.size();
    if (place == 1 && pointer_ != temperature) chosen = byte << 8;
    if (place == 2 && pointer_ >= hysteresis) chosen |= byte & 0x80;
  }
  std::uint8_t give_byte(Context& /*board*/) override {
    const bool high = bytes_++ % 2 == 0 || pointer_ == configuration;
    return registers_.at(pointer_) >> (high ? 8 : 0);
  }
  void powered(Context& /*board*/) override {
    registers_ = {0, 0, 75 << 8, 80 << 8};
    pointer_ = temperature;
  }

  Waveform celsius_;
  std::array<std::uint16_t, 4> registers_{};
  unsigned pointer_ = temperature;
  unsigned bytes_ = 0;
};

}  // namespace hinoki::simulator
