#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "simulator/core/device.h"

namespace hinoki::simulator {

/// The host's end of a serial line: its settings, and the bytes that it has still to send.
class Terminal {
 public:
  /// `name` is the queue's, and must outlive the board.
  explicit Terminal(std::string_view name) : name_(name) {}

  void connect(Context& board) { queue_ = board.add_queue(name_, QueueKind::bytes); }
  void receive(const Payload& payload);
  void print(Context& board, std::uint8_t byte) const {
    board.post(queue_, std::string(1, static_cast<char>(byte)));
  }

  [[nodiscard]] const TerminalSettings& settings() const { return settings_; }
  /// Faults if it is strict, and would not understand a UART in this format.
  void check(const LineFormat& uart) const;
  /// The format that it uses with that UART.
  [[nodiscard]] LineFormat format_for(const LineFormat& uart) const;

  [[nodiscard]] std::size_t unsent() const { return input_.size() - sent_; }
  std::uint8_t next_byte() { return static_cast<std::uint8_t>(input_[sent_++]); }
  /// Will send the last `count` bytes again, which a UART's FIFO could hold.
  void repeat(std::size_t count) { sent_ -= std::min(sent_, count); }

 private:
  std::string_view name_;
  Queue queue_{};
  TerminalSettings settings_;
  std::string input_;
  std::size_t sent_ = 0;
};

}  // namespace hinoki::simulator
