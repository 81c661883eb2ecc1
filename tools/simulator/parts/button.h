#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "simulator/parts/waveform.h"

namespace hinoki::simulator {

/// A switch from a pin to the ground or the supply, whose contact bounces as it closes and opens.
class Button : public Device {
 public:
  /// It is pressed while `finger` is not 0, and then does `closed` to the pin.
  Button(Pin pin, Drive closed, Duration bounce, Waveform finger)
      : pin_(pin), closed_(closed), bounce_(bounce), finger_(std::move(finger)) {}

  void follow(Context& board, Waveform finger) {
    finger_ = std::move(finger);
    advance(board, board.now());
  }

  void connect(Context& board) override {
    pressed_ = finger_.value(board) != 0;
    advance(board, board.now());
  }
  void advance(Context& board, States /*from*/) override {
    if (std::exchange(pressed_, finger_.value(board) != 0) != pressed_) {
      moved_ = board.now();
      bounces_ = 0;
    }
    while (next_bounce(board) <= board.now()) ++bounces_;
    board.drive(pin_, pressed_ == (bounces_ % 2 == 0) ? closed_ : Drive::released);
  }
  [[nodiscard]] States next_event(const Context& board) const override {
    return std::min(next_bounce(board), finger_.next_point(board));
  }

 private:
  /// When the contact changes again after a move, in hundredths of the time that it bounces.
  static constexpr std::array<unsigned, 6> pattern{4, 13, 21, 44, 57, 100};

  [[nodiscard]] States next_bounce(const Context& board) const {
    if (bounces_ == pattern.size()) return never;
    return moved_ + board.states_in(bounce_) * pattern.at(bounces_) / 100;
  }

  Pin pin_;
  Drive closed_;
  Duration bounce_;
  Waveform finger_;
  bool pressed_ = false;
  States moved_ = 0;
  std::size_t bounces_ = pattern.size();
};

}  // namespace hinoki::simulator
