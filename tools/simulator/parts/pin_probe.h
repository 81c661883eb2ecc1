#pragma once

#include <optional>
#include <string>
#include <utility>

#include "simulator/core/device.h"

namespace hinoki::simulator {

/// Ties a pin to a queue of levels or voltages, which has the pin's name. The host gets the pin's
/// state when the run goes on, and then every change. What it sends drives the pin, and
/// Level::floating lets go of it again.
class PinProbe : public Device {
 public:
  explicit PinProbe(std::string pin, QueueKind kind = QueueKind::levels)
      : name_(std::move(pin)), kind_(kind) {}

  void connect(Context& board) override {
    pin_ = board.pin(name_);
    queue_ = board.add_queue(name_, kind_);
    board.listen(pin_);
  }
  [[nodiscard]] States next_event(const Context& board) const override {
    return reported_ ? never : board.now();
  }
  void advance(Context& board, States /*from*/) override {
    if (!reported_) pin_changed(board, pin_);
  }
  void pin_changed(Context& board, Pin /*pin*/) override {
    const Payload present =
        kind_ == QueueKind::voltages ? Payload(board.volts(pin_)) : Payload(board.level(pin_));
    if (std::exchange(reported_, present) != present) board.post(queue_, present);
  }
  void receive(Context& board, Queue /*queue*/, const Payload& payload) override {
    if (const Volts* const volts = std::get_if<Volts>(&payload)) {
      board.drive(pin_, *volts);
    } else if (const Level level = std::get<Level>(payload); level == Level::floating) {
      board.drive(pin_, Drive::released);
    } else {
      board.drive(pin_, push_pull(level == Level::high));
    }
  }

 private:
  std::string name_;
  QueueKind kind_;
  Pin pin_{};
  Queue queue_{};
  std::optional<Payload> reported_;
};

}  // namespace hinoki::simulator
