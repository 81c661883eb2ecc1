#pragma once

#include "simulator/core/device.h"

namespace hinoki::simulator {

/// Leads what is on one pin to another.
class Wire : public Device {
 public:
  Wire(Pin from, Pin to) : from_(from), to_(to) {}

  void connect(Context& board) override {
    board.listen(from_);
    pin_changed(board, from_);
  }
  void pin_changed(Context& board, Pin /*pin*/) override {
    if (board.level(from_) == Level::floating) {
      board.drive(to_, Drive::released);
    } else {
      board.drive(to_, board.volts(from_));
    }
  }

 private:
  Pin from_;
  Pin to_;
};

}  // namespace hinoki::simulator
