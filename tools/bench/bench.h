#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bench/hub.h"
#include "bench/plan.h"
#include "bench/tie.h"
#include "bench/wiring.h"

namespace hinoki::bench {

/// A simulated board with its parts and its ties to the host. The machine must outlive it.
class Bench {
 public:
  Bench(const Plan& plan, simulator::Machine& machine);
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;
  ~Bench();

  /// Runs for `most` at the longest, and then serves the ties. See Limits for `through_sleep`.
  simulator::Stop run(simulator::Duration most, bool through_sleep = false);
  /// Completes the files. The destructor does that too, but can only print a failure.
  void finish();

  /// Whether virtual time should keep pace with the wall clock.
  [[nodiscard]] bool is_live() const { return is_live_; }
  [[nodiscard]] bool time_is_up() const { return end_ && machine_.counters().time >= *end_; }
  /// As Machine's, and also what has gone to a tie.
  std::string take_console();

  Wiring& wiring() { return wiring_; }
  /// Throws UsageError if the board has no Ethernet.
  [[nodiscard]] Hub& hub() const;
  /// The queue of the serial port with this ID.
  [[nodiscard]] std::string serial_queue(unsigned port) const;

 private:
  simulator::Machine& machine_;
  unsigned console_port_;
  std::optional<simulator::Duration> end_;
  Wiring wiring_;
  std::string tied_console_;
  std::vector<std::unique_ptr<Tie>> ties_;
  Hub* hub_ = nullptr;  // one of the ties
  bool is_live_ = false;
  bool finished_ = false;
};

}  // namespace hinoki::bench
