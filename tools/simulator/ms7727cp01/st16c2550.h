#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/core/serial_port.h"
#include "simulator/core/span.h"

namespace hinoki::simulator::ms7727cp01 {

/// One channel of the ST16C2550, a 16550-class UART.
class Uart : public SerialPort {
 public:
  static constexpr std::uint32_t crystal_hz = 7'372'800;
  enum Register : std::uint8_t { data, ier, isr_fcr, lcr, mcr, lsr, msr, scratch };

  /// The registers are the low bytes of 16-bit words.
  static constexpr Span at(std::uint32_t address) { return {address, 16, 0, Span::Fit::any, 2}; }

  Uart(const Wiring& wiring, Pin interrupt_pin)
      : SerialPort(wiring), interrupt_pin_(interrupt_pin) {}

  void reset(Context& board, ResetKind kind) override;
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  [[nodiscard]] Rank rank() const override { return Rank::outside; }

 private:
  struct Received {
    std::uint8_t byte;
    /// Its bits of LSR, until that is read.
    std::uint8_t errors;
  };

  struct State {
    std::uint8_t ier = 0;
    std::uint8_t fcr = 0;
    std::uint8_t lcr = 0;
    std::uint8_t mcr = 0;
    std::uint8_t scratch = 0xFF;
    std::uint16_t divisor = 0;

    std::vector<Received> received;
    std::uint8_t last_read = 0;
    bool overrun = false;
    /// Four frames after a byte last entered or left the receive FIFO.
    States timeout = 0;

    /// The holding register or transmit FIFO.
    std::string waiting;
    std::uint8_t shifting = 0;
    bool empty_interrupt = false;
  };

  [[nodiscard]] std::size_t unread() const override { return state_.received.size(); }
  [[nodiscard]] bool has_room() const override { return unread() < depth(); }
  void take(Context& board, const Character& character) override;
  void sent(Context& board) override;

  [[nodiscard]] bool fifos_enabled() const;
  [[nodiscard]] bool loopback() const;
  [[nodiscard]] std::size_t depth() const { return fifos_enabled() ? 16 : 1; }
  [[nodiscard]] States receive_timeout() const;
  [[nodiscard]] std::uint8_t interrupt_cause(States now) const;
  static Register register_at(std::uint32_t offset, unsigned size);
  void drive_interrupt_pin(Context& board);
  std::uint8_t read_register(Context& board, Register name);
  void write_register(Context& board, Register name, std::uint8_t value);
  std::uint8_t read_data(const Context& board);
  std::uint8_t read_line_status();
  void write_data(Context& board, std::uint8_t value);
  void write_fifo_control(Context& board, std::uint8_t value);
  void configure(Context& board);
  void restart_timeout(const Context& board);
  void shift_next(Context& board);

  Pin interrupt_pin_;
  Drive interrupt_drive_ = Drive::released;
  State state_;
};

}  // namespace hinoki::simulator::ms7727cp01
