#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "simulator/core/serial_port.h"
#include "simulator/core/spi_shifter.h"
#include "simulator/hitachi/status_flags.h"

namespace hinoki::simulator::hitachi {

/// The format that the mode and bit rate registers of an SCI or SCIF give.
LineFormat asynchronous_format(double clock_hz, std::uint8_t mode, std::uint8_t bit_rate);

/// A serial communication interface of the H8 or the SH: a UART, or in synchronous mode the master
/// of an SPI bus.
class Sci : public SerialPort {
 public:
  enum Register : std::uint8_t { smr, brr, scr, tdr, ssr, rdr, scmr, register_count };

  /// The CPU's clock is 2 to the power of `clock_shift` times the SCI's.
  Sci(const Wiring& wiring, std::string_view clock_pin, unsigned clock_shift = 0)
      : SerialPort(wiring), clock_name_(clock_pin), clock_shift_(clock_shift) {}

  void connect(Context& board) override;
  void reset(Context& board, ResetKind kind) override;
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  /// A bit each for ERI, RXI, TXI and TEI.
  [[nodiscard]] std::uint32_t requests() const override;

 private:
  // SMR.
  static constexpr std::uint8_t synchronous_mode = 0x80;
  static constexpr std::uint8_t multiprocessor_mode = 0x04;
  // SCR.
  static constexpr std::uint8_t tie = 0x80;
  static constexpr std::uint8_t rie = 0x40;
  static constexpr std::uint8_t te = 0x20;
  static constexpr std::uint8_t re = 0x10;
  static constexpr std::uint8_t teie = 0x04;
  static constexpr std::uint8_t external_clock = 0x02;
  // SSR.
  static constexpr std::uint8_t tdre = 0x80;
  static constexpr std::uint8_t rdrf = 0x40;
  static constexpr std::uint8_t orer = 0x20;
  static constexpr std::uint8_t fer = 0x10;
  static constexpr std::uint8_t per = 0x08;
  static constexpr std::uint8_t tend = 0x04;
  static constexpr std::uint8_t errors = orer | fer | per;
  // SCMR.
  static constexpr std::uint8_t highest_bit_first = 0x08;
  static constexpr std::uint8_t inverted = 0x04;
  static constexpr std::uint8_t smart_card = 0x01;

  struct State {
    std::uint8_t smr = 0;
    std::uint8_t brr = 0xFF;
    std::uint8_t scr = 0;
    std::uint8_t tdr = 0xFF;
    std::uint8_t rdr = 0;
    std::uint8_t scmr = 0xF2;
    StatusFlags status;
    /// RDR holds a byte that the program has not read.
    bool unread = false;
  };

  [[nodiscard]] std::size_t unread() const override { return state_.unread ? 1 : 0; }
  [[nodiscard]] bool has_room() const override { return !state_.status.has(rdrf | errors); }
  void take(Context& board, const Character& character) override;
  void sent(Context& board) override { shift_next(board); }

  [[nodiscard]] bool enabled(std::uint8_t bits) const { return (state_.scr & bits) != 0; }
  [[nodiscard]] bool synchronous() const { return (state_.smr & synchronous_mode) != 0; }
  [[nodiscard]] bool transmit_ended() const;
  /// Turns a byte as a register holds it into the order and polarity of the line, or back.
  [[nodiscard]] std::uint8_t on_line(std::uint8_t byte) const;
  void drop_input(Context& board);
  void configure(Context& board);
  void write_control(Context& board, std::uint8_t value);
  void write_status(Context& board, std::uint8_t value);
  void shift_next(Context& board);

  std::string_view clock_name_;
  unsigned clock_shift_;
  Pin clock_pin_{};
  SpiShifter shifter_;
  State state_;
};

}  // namespace hinoki::simulator::hitachi
