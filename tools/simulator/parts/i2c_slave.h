#pragma once

#include <cstdint>

#include "simulator/core/device.h"

namespace hinoki::simulator {

/// The I2C protocol, for a part with a 7-bit address that works at up to 400 kHz.
class I2cSlave : public Device {
 public:
  struct Wiring {
    Pin sda;
    Pin scl;
    unsigned address;
    /// The part brings resistors for both lines.
    bool pull_ups;
  };

  explicit I2cSlave(const Wiring& wiring) : wiring_(wiring) {}

  void connect(Context& board) override;
  void reset(Context& board, ResetKind kind) override;
  void pin_changed(Context& board, Pin pin) override;

 protected:
  /// Its address has come. False leaves that unacknowledged.
  virtual bool addressed(Context& board, bool for_reading) = 0;
  virtual void take_byte(Context& board, std::uint8_t byte) = 0;
  virtual std::uint8_t give_byte(Context& board) = 0;
  /// The transfer is over. `stopped` is for a stop condition that follows a whole byte.
  virtual void ended(Context& /*board*/, bool /*stopped*/) {}
  virtual void powered(Context& /*board*/) {}

 private:
  enum class Phase : std::uint8_t { idle, address, taking, giving };

  void start_or_stop(Context& board);
  void clock_rose(const Context& board);
  void clock_fell(Context& board);
  bool acknowledges(Context& board);
  void pull_data(Context& board, bool low) const;

  Wiring wiring_;
  bool sda_ = true;
  bool scl_ = true;
  Phase phase_ = Phase::idle;
  bool selected_ = false;
  /// Rising edges of the clock in this byte, of which the ninth is for the acknowledgement.
  unsigned clocks_ = 0;
  States first_clock_ = 0;
  std::uint8_t byte_ = 0;
  bool acknowledged_ = false;
};

}  // namespace hinoki::simulator
