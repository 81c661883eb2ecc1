// Parts whose behaviour the host supplies. What those functions remember is in no snapshot.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "simulator/parts/i2c_slave.h"
#include "simulator/parts/spi_slave.h"

namespace hinoki::simulator {

/// Tells what is on some pins when it is added, and then of every change.
class PinWatcher : public Device {
 public:
  using Tell = std::function<void(States, Pin, Level, Volts)>;

  PinWatcher(std::vector<Pin> pins, Tell tell) : pins_(std::move(pins)), tell_(std::move(tell)) {}

  void connect(Context& board) override {
    for (const Pin pin : pins_) {
      board.listen(pin);
      pin_changed(board, pin);
    }
  }
  void pin_changed(Context& board, Pin pin) override {
    tell_(board.now(), pin, board.level(pin), board.volts(pin));
  }

 private:
  std::vector<Pin> pins_;
  Tell tell_;
};

class ScriptedRegister : public Device {
 public:
  ScriptedRegister(std::function<std::uint32_t()> read, std::function<void(std::uint32_t)> write)
      : read_(std::move(read)), write_(std::move(write)) {}

  std::uint32_t read(Context& /*board*/, std::uint32_t /*offset*/, unsigned /*size*/) override {
    return read_();
  }
  void write(Context& /*board*/, std::uint32_t /*offset*/, unsigned /*size*/,
             std::uint32_t value) override {
    write_(value);
  }

 private:
  std::function<std::uint32_t()> read_;
  std::function<void(std::uint32_t)> write_;
};

class ScriptedI2cPart : public I2cSlave {
 public:
  using Bytes = std::vector<std::uint8_t>;

  /// `write` gets all the bytes of a transfer when that ends.
  ScriptedI2cPart(const Wiring& wiring, std::function<std::uint8_t()> read,
                  std::function<void(const Bytes&)> write)
      : I2cSlave(wiring), read_(std::move(read)), write_(std::move(write)) {}

 private:
  bool addressed(Context& /*board*/, bool /*for_reading*/) override {
    taken_.clear();
    return true;
  }
  void take_byte(Context& /*board*/, std::uint8_t byte) override { taken_.push_back(byte); }
  std::uint8_t give_byte(Context& /*board*/) override { return read_(); }
  void ended(Context& /*board*/, bool /*stopped*/) override {
    if (!taken_.empty()) write_(taken_);
  }

  std::function<std::uint8_t()> read_;
  std::function<void(const Bytes&)> write_;
  Bytes taken_;
};

class ScriptedSpiPart : public SpiSlave {
 public:
  ScriptedSpiPart(const Wiring& wiring, std::function<std::uint8_t(const Bytes&)> reply)
      : SpiSlave(wiring), reply_(std::move(reply)) {}

 private:
  std::optional<std::uint8_t> reply(Context& /*board*/, const Bytes& received) override {
    return reply_(received);
  }

  std::function<std::uint8_t(const Bytes&)> reply_;
};

}  // namespace hinoki::simulator
