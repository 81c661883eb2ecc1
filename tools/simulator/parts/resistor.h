#pragma once

#include <string>
#include <utility>

#include "simulator/core/device.h"

namespace hinoki::simulator {

/// Pulls a pin up or down.
class Resistor : public Device {
 public:
  Resistor(std::string pin, Drive pull) : pin_(std::move(pin)), pull_(pull) {}

  void connect(Context& board) override { board.drive(board.pin(pin_), pull_); }

 private:
  std::string pin_;
  Drive pull_;
};

}  // namespace hinoki::simulator
