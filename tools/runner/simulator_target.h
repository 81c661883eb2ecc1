#pragma once

#include "bench/bench.h"
#include "runner/emulation.h"
#include "simulator/machine.h"

namespace hinoki::runner {

class SimulatorTarget : public Target {
 public:
  /// Takes `machine` as it is, so it may already be running a program.
  SimulatorTarget(const Emulation& emulation, std::shared_ptr<simulator::Machine> machine,
                  Pace pace);

  /// Stores the image and makes ready to run it.
  void load(const image::Image& image);
  simulator::Machine& machine() const { return *machine_; }
  bench::Bench& bench() { return bench_; }
  /// Does what the board's monitor would after a reset: starts the program again.
  void follow_reset();
  /// Switches the board off and on, and makes ready to run the program from its beginning.
  void cut_power();

  std::string read_memory(std::uint32_t address, std::size_t size) override;
  void write_memory(std::uint32_t address, std::string_view bytes) override;
  Registers read_registers() override;
  void write_register(unsigned number, std::uint32_t value) override;
  bool insert(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) override;
  void remove(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) override;
  void restart(std::uint32_t entry) override;
  void resume() override;
  void step() override { request_ = Request::step; }
  void interrupt() override { request_ = Request::interrupt; }
  std::optional<Stop> wait() override;
  bool waits_for_ever() const override { return asleep_; }
  bool time_is_up() const override { return bench_.time_is_up(); }
  void finish() override { bench_.finish(); }
  void send_console(std::string_view bytes) override;
  std::size_t console_backlog() override { return machine_->console_backlog(); }
  std::string take_console() override { return bench_.take_console(); }

 private:
  enum class Request : std::uint8_t { run, step, interrupt };

  void keep_pace();
  Stop after_reset(const simulator::Stop& stop);

  std::shared_ptr<simulator::Machine> machine_;
  bench::Bench bench_;
  Pace pace_;
  image::Image image_;
  bool starts_at_entry_;
  std::uint32_t redirected_vector_bytes_;
  std::optional<std::uint32_t> entry_;
  Request request_ = Request::run;
  bool asleep_ = false;
  // The moment of the wall clock that matches virtual time 0.
  link::Clock::time_point origin_;
};

/// As start_emulation, for a board that has a model in our simulator.
std::unique_ptr<SimulatorTarget> start_simulation(const Emulation& emulation,
                                                  const image::Image& image, Pace pace);

}  // namespace hinoki::runner
