#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <utility>

#include "bench/tie.h"
#include "simulator/core/board.h"
#include "support/files.h"

namespace hinoki::bench {

/// Saves a non-volatile memory in a file, soon after it has changed and when the run is over.
class KeptMemory : public Tie {
 public:
  KeptMemory(fs::path file, std::function<std::string()> read)
      : file_(std::move(file)), read_(std::move(read)), saved_(read_()) {}

  void pump(simulator::Machine& machine) override {
    const std::uint64_t writes = machine.board().power().writes();
    if (writes == writes_ || Clock::now() < next_look_) return;
    writes_ = writes;
    next_look_ = Clock::now() + std::chrono::milliseconds(200);
    finish(machine);
  }
  void finish(simulator::Machine& /*machine*/) override {
    std::string present = read_();
    if (present != saved_) write_file(file_, present);
    saved_ = std::move(present);
  }

 private:
  using Clock = std::chrono::steady_clock;

  fs::path file_;
  std::function<std::string()> read_;
  std::string saved_;
  std::uint64_t writes_ = 0;
  Clock::time_point next_look_;
};

}  // namespace hinoki::bench
