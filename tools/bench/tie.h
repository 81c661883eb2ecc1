#pragma once

#include "simulator/machine.h"

namespace hinoki::bench {

/// Joins something on a simulated board to a file or a program on the host.
class Tie {
 public:
  Tie() = default;
  Tie(const Tie&) = delete;
  Tie& operator=(const Tie&) = delete;
  virtual ~Tie() = default;

  /// Passes on what either side has for the other, without waiting. Comes after each slice of time.
  virtual void pump(simulator::Machine& machine) = 0;
  /// Whether a program may be at the other end. Virtual time then keeps pace with the wall clock.
  [[nodiscard]] virtual bool is_live() const { return false; }
  /// Whether it expects more soon, and so wants short slices.
  [[nodiscard]] virtual bool is_busy() const { return false; }
  /// Comes once, when the run is over.
  virtual void finish(simulator::Machine& machine) { pump(machine); }
};

}  // namespace hinoki::bench
