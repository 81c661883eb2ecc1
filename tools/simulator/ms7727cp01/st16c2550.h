#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "simulator/core/span.h"
#include "simulator/core/terminal.h"

namespace hinoki::simulator::ms7727cp01 {

/// One channel of the ST16C2550, a 16550-class UART, and the terminal on it.
class Uart : public Device {
 public:
  static constexpr std::uint32_t crystal_hz = 7'372'800;
  enum Register : std::uint8_t { data, ier, isr_fcr, lcr, mcr, lsr, msr, scratch };

  /// The registers are the low bytes of 16-bit words.
  static constexpr Span at(std::uint32_t address) { return {address, 16, 0, Span::Fit::any, 2}; }

  Uart(std::string_view queue, Pin interrupt_pin)
      : terminal_(queue), interrupt_pin_(interrupt_pin) {}

  void connect(Context& board) override;
  void reset(Context& board, ResetKind kind) override;
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  void receive(Context& board, Queue /*queue*/, const Payload& payload) override {
    terminal_.receive(board, payload);
  }
  [[nodiscard]] std::size_t backlog(Queue /*queue*/) const override {
    return terminal_.unsent() + state_.received.size();
  }

 private:
  struct State {
    std::uint8_t ier = 0;
    std::uint8_t fcr = 0;
    std::uint8_t lcr = 0;
    std::uint8_t mcr = 0;
    std::uint8_t scratch = 0xFF;
    std::uint16_t divisor = 0;
    /// The time of one character.
    States frame = 0;

    std::string received;
    std::uint8_t last_read = 0;
    bool overrun = false;
    /// When a byte last entered or left the receive FIFO.
    States receiver_activity = 0;

    /// The holding register or transmit FIFO.
    std::string waiting;
    std::uint8_t shifting = 0;
    States shifted_at = never;
    bool empty_interrupt = false;
  };

  [[nodiscard]] bool fifos_enabled() const;
  [[nodiscard]] bool loopback() const;
  [[nodiscard]] std::size_t depth() const { return fifos_enabled() ? 16 : 1; }
  [[nodiscard]] LineFormat format() const;
  [[nodiscard]] States next_arrival() const;
  [[nodiscard]] States receive_timeout() const;
  [[nodiscard]] std::uint8_t interrupt_cause() const;
  static Register register_at(std::uint32_t offset, unsigned size);
  void drive_interrupt_pin(Context& board) const;
  std::uint8_t read_register(Register name);
  void write_register(Context& board, Register name, std::uint8_t value);
  std::uint8_t read_data();
  std::uint8_t read_line_status();
  void write_data(Context& board, std::uint8_t value);
  void write_fifo_control(std::uint8_t value);
  void format_changed();
  void clear_receiver();
  void take_byte(std::uint8_t byte, States time);
  void shift_next(States time);

  Terminal terminal_;
  Pin interrupt_pin_;
  std::uint64_t states_per_second_ = 0;
  States now_ = 0;
  State state_;
};

}  // namespace hinoki::simulator::ms7727cp01
