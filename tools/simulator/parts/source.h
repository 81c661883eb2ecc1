#pragma once

#include <optional>
#include <utility>

#include "simulator/parts/waveform.h"

namespace hinoki::simulator {

/// Drives a pin with a voltage, or with a level, which is high for any value but 0.
class Source : public Device {
 public:
  enum class Kind : std::uint8_t { level, voltage };

  explicit Source(Pin pin) : pin_(pin) {}

  /// Without a waveform, it lets go of the pin.
  void follow(Context& board, Kind kind, std::optional<Waveform> waveform) {
    kind_ = kind;
    waveform_ = std::move(waveform);
    drive(board);
  }

  void advance(Context& board, States /*from*/) override { drive(board); }
  [[nodiscard]] States next_event(const Context& board) const override {
    return waveform_ && board.has_listener(pin_) ? waveform_->next_point(board) : never;
  }

 private:
  void drive(Context& board) const {
    if (!waveform_) {
      board.drive(pin_, Drive::released);
    } else if (kind_ == Kind::voltage) {
      board.drive(pin_, Volts{waveform_->value(board)});
    } else {
      board.drive(pin_, push_pull(waveform_->value(board) != 0));
    }
  }

  Pin pin_;
  Kind kind_ = Kind::level;
  std::optional<Waveform> waveform_;
};

}  // namespace hinoki::simulator
