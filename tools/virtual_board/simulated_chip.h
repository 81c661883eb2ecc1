#pragma once

#include "runner/simulator_target.h"
#include "virtual_board/chip.h"

namespace hinoki::virtual_board {

/// Our simulator's Cortex-M0. Its owner runs it, and tells it how each stretch has ended.
class SimulatedCore : public ChipCore {
 public:
  explicit SimulatedCore(runner::SimulatorTarget& target)
      : ChipCore(target), machine_(target.machine()) {}

  [[nodiscard]] bool running() const override { return running_; }
  void run(const std::set<Trap>& traps) override;
  std::optional<runner::Stop> poll() override;
  runner::Stop stop() override;
  void step() override;
  void reset() override;
  std::uint32_t read_register(unsigned number) override;
  void write_register(unsigned number, std::uint32_t value) override;

  /// False once it has met a trap, even if nobody has polled it yet.
  [[nodiscard]] bool needs_time() const { return running_ && !met_; }
  /// Throws ProgramStopped if the program cannot go on.
  void notice(const simulator::Stop& stop);

 private:
  void wake();

  simulator::Machine& machine_;
  bool running_ = false;
  std::optional<runner::Stop> met_;
};

class SimulatedBus : public ChipBus {
 public:
  explicit SimulatedBus(runner::SimulatorTarget& target) : target_(target) {}

  /// A register that is not modelled reads as 0, and a write that a device refuses is dropped.
  std::uint32_t read(std::uint32_t address, unsigned size) override;
  void write(std::uint32_t address, std::uint32_t value, unsigned size) override;
  std::string read_block(std::uint32_t address, std::size_t size) override {
    return target_.read_memory(address, size);
  }
  void write_block(std::uint32_t address, std::string_view bytes) override {
    target_.write_memory(address, bytes);
  }

 private:
  runner::SimulatorTarget& target_;
};

}  // namespace hinoki::virtual_board
