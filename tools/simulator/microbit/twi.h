#pragma once

#include <cstdint>
#include <optional>

#include "simulator/microbit/i2c_lines.h"
#include "simulator/microbit/spi.h"

namespace hinoki::simulator::microbit {

/// An I2C master, or the SPI master at the same addresses, as ENABLE says. Having read a byte, it
/// holds the clock until RXD has been read and it is no longer suspended. It then refuses the byte
/// if it has been told to stop or to start anew, and otherwise acknowledges it.
class SpiOrTwi : public Spi {
 public:
  using Spi::Spi;

  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  void pin_changed(Context& board, Pin /*pin*/) override { lines_.clock_changed(board); }

 private:
  enum Offset : std::uint16_t {
    startrx = 0x000,
    starttx = 0x008,
    stop = 0x014,
    suspend = 0x01C,
    resume = 0x020,
    stopped = 0x104,
    txdsent = 0x11C,
    error = 0x124,
    byte_boundary = 0x138,
    suspended = 0x148,
    errorsrc = 0x4C4,
  };
  /// What is on the lines, or was last.
  enum class Phase : std::uint8_t {
    idle,
    start,
    address,
    sending,
    receiving,
    acknowledging,
    /// Either side has not acknowledged, so only a stop or a start can follow.
    refused,
    stop,
  };
  struct Transfer {
    Phase phase = Phase::idle;
    bool reads = false;
    /// A start that has been asked for: true if it is to read.
    std::optional<bool> next_reads{};
    bool must_stop = false;
    bool must_suspend = false;
    bool is_suspended = false;
    bool txd_is_full = false;
    bool rxd_is_full = false;
  };

  void restart(Context& board) override;
  bool trigger(Context& board, std::uint32_t task) override;
  void setting_written(Context& board, std::uint32_t offset) override;

  [[nodiscard]] bool is_twi() const { return setting(enable) == 5; }
  [[nodiscard]] States quarter_bit() const;
  void finish_symbol(Context& board, std::uint32_t bits);
  void begin_symbol(Context& board);
  void begin_byte(Context& board);

  I2cLines lines_;
  Transfer transfer_;
  std::uint32_t errors_ = 0;
};

}  // namespace hinoki::simulator::microbit
