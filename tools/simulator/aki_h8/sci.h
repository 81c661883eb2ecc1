#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "simulator/aki_h8/counting.h"
#include "simulator/core/terminal.h"

namespace hinoki::simulator::aki_h8 {

/// One serial communication interface in asynchronous mode, and the terminal on it.
class Sci : public Device {
 public:
  enum Register : std::uint8_t { smr, brr, scr, tdr, ssr, rdr, scmr, register_count };

  explicit Sci(std::string_view queue) : terminal_(queue) {}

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
    return terminal_.unsent() + (state_.unread ? 1 : 0);
  }
  /// A bit each for ERI, RXI, TXI and TEI.
  [[nodiscard]] std::uint32_t requests() const override;

 private:
  struct State {
    std::uint8_t smr = 0;
    std::uint8_t brr = 0xFF;
    std::uint8_t scr = 0;
    std::uint8_t tdr = 0xFF;
    std::uint8_t rdr = 0;
    StatusFlags status;
    /// RDR holds a byte that the program has not read.
    bool unread = false;
    /// When the byte being sent will have left, if there is one.
    States shifted_at = never;
  };

  [[nodiscard]] States bit_time() const;
  [[nodiscard]] States frame() const;
  [[nodiscard]] LineFormat format() const;
  [[nodiscard]] States next_arrival() const;
  void take_byte();
  void restart_receiver();
  void write_control(std::uint8_t value);
  void write_status(Context& board, std::uint8_t value);
  void shift_next(States time);

  double clock_hz_ = 0;
  Terminal terminal_;
  States now_ = 0;
  State state_;
};

}  // namespace hinoki::simulator::aki_h8
