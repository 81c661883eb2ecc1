#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "simulator/core/device.h"

namespace hinoki::simulator {

/// The far end of a serial line, which a UART holds and ties to a queue of bytes. Until the host
/// sets it up, it accepts any format.
class Terminal {
 public:
  /// `name` is the queue's, and must outlive the board.
  explicit Terminal(std::string_view name) : name_(name) {}

  // The UART passes on these calls of Device.
  void connect(Context& board) { queue_ = board.add_queue(name_, QueueKind::bytes); }
  void receive(const Context& board, const Payload& payload);

  [[nodiscard]] std::size_t unsent() const { return input_.size() - sent_; }
  /// Faults if the two ends would not understand each other.
  void check(const LineFormat& format) const;
  void print(Context& board, std::uint8_t byte, const LineFormat& format) const;
  [[nodiscard]] bool patient() const { return settings_.patient; }
  /// When the next byte will have arrived, if each takes `frame`.
  [[nodiscard]] States next_arrival(States frame, bool room) const {
    return unsent() == 0 || (patient() && !room) ? never : started_ + frame;
  }
  std::uint8_t deliver(States frame) {
    started_ += frame;
    return static_cast<std::uint8_t>(input_[sent_++]);
  }
  /// A byte that was held back does not arrive in the same instant as there is room for it: some
  /// drivers clear the flag first and read the data register afterwards.
  void room_made(States now, States frame) {
    if (patient()) started_ = std::max(started_, now - std::min(now, frame / 2));
  }
  /// The receiver was reset or set up again, with `unread` bytes in it. A patient terminal repeats
  /// them, since a person would not have typed before the program was ready.
  void restart(States now, std::size_t unread) {
    if (patient()) sent_ -= std::min(sent_, unread);
    started_ = now;
  }

 private:
  std::string_view name_;
  Queue queue_{};
  TerminalSettings settings_;
  std::string input_;
  std::size_t sent_ = 0;
  /// When the byte at `sent_` began.
  States started_ = 0;
};

}  // namespace hinoki::simulator
