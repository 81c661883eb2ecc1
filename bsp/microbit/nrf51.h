// The kinds of register that the nRF51's peripherals share, and its pins.
#pragma once

#include "common/register.h"

namespace hinoki::board {

class Task {
 public:
  constexpr explicit Task(uintptr_t address) : register_(address) {}
  void trigger() const { register_.write(1); }

 private:
  Register32 register_;
};

class Event {
 public:
  constexpr explicit Event(uintptr_t address) : register_(address) {}
  bool happened() const { return register_.read() != 0; }
  void clear() const {
    register_.write(0);
    // Reading back makes the write land before a handler can return.
    register_.read();
  }

 private:
  Register32 register_;
};

namespace gpio {

constexpr Register32 outset{0x50000508};
constexpr Register32 outclr{0x5000050c};
constexpr Register32 in{0x50000510};
constexpr Register32 pin_cnf(unsigned pin) { return Register32{0x50000700 + 4 * pin}; }

// All three leave the input buffer connected.
constexpr uint32_t cnf_input = 0;
constexpr uint32_t cnf_output = 1;
constexpr uint32_t cnf_input_pull_up = 3 << 2;

constexpr uint32_t cnf_disconnected = 2;
constexpr uint32_t cnf_open_drain = 0x600;

}  // namespace gpio

void start_console();
// Keeps a watchdog that was started before the last reset from striking this program.
void meet_inherited_watchdog();

}  // namespace hinoki::board
