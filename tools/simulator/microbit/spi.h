#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "simulator/core/spi_shifter.h"
#include "simulator/microbit/peripheral.h"

namespace hinoki::simulator::microbit {

/// An SPI master. TXD and RXD each have a second place behind them. SpiOrTwi adds the TWI that
/// shares its registers.
class Spi : public Peripheral<> {
 public:
  explicit Spi(const Site& site) : Peripheral(site, settings) {}

  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& /*board*/) const override {
    return shifter_.next_event();
  }

 protected:
  enum SharedOffset : std::uint16_t {
    ready = 0x108,
    enable = 0x500,
    clock_pin = 0x508,
    output_pin = 0x50C,
    input_pin = 0x510,
    rxd = 0x518,
    txd = 0x51C,
    frequency = 0x524,
    config = 0x554,
    slave_address = 0x588,
  };

  void restart(Context& board) override { setting_written(board, enable); }
  bool trigger(Context& /*board*/, std::uint32_t /*task*/) override { return false; }
  void setting_written(Context& board, std::uint32_t offset) override;

 private:
  static constexpr auto settings = std::to_array<Setting>({{enable, 7},
                                                           {clock_pin, ~0U, disconnected},
                                                           {output_pin, ~0U, disconnected},
                                                           {input_pin, ~0U, disconnected},
                                                           {rxd, 0},
                                                           {txd, 0xFF},
                                                           {frequency, ~0U, 0x04000000},
                                                           {config, 7},
                                                           {slave_address, 0x7F}});

  [[nodiscard]] bool is_spi() const { return setting(enable) == 1; }
  void claim_pins(Context& board);
  void shift_next(Context& board);

  SpiShifter shifter_;
  /// It holds these pins from when it is enabled.
  SpiShifter::Setup setup_;
  std::optional<std::uint8_t> waiting_;
  std::vector<std::uint8_t> received_;
};

}  // namespace hinoki::simulator::microbit
