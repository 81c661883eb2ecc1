// Runs the cases of a program that uses <hinoki/test.h>, each on a freshly started virtual board.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gdb/kernel_layout.h"
#include "runner/runner.h"
#include "runner/simulator_target.h"

namespace hinoki::tester {

struct Case {
  std::uint32_t index = 0;
  std::string name;
  std::string file;
  int line = 0;
  /// It is one of HostTests, among which `index` then counts.
  bool runs_on_host = false;
};

enum class Verdict : std::uint8_t { passed, skipped, failed, crashed, timed_out };

struct CaseResult {
  Case test;
  Verdict verdict = Verdict::passed;
  /// One line: why it did not pass.
  std::string reason{};
  /// The console and the runner's messages, without the harness's own lines.
  std::string output{};
  double seconds = 0;
};

class Suite {
 public:
  static bool exists_in(const std::filesystem::path& elf);

  /// Throws Error if the program has no test task. `timeout` is wall-clock seconds for each start.
  Suite(runner::Emulation emulation, const std::filesystem::path& elf, double timeout);

  /// Starts the program to ask for its cases. Throws Error if it gives none.
  std::vector<Case> list() const;
  CaseResult run(const Case& test) const;

  /// Runs a board from start() that has gone some way into the case.
  CaseResult finish(const Case& test, runner::Target& target) const;

  const image::ElfFile& elf() const { return elf_; }

  /// A stopped board that will run only the cases from `first` up to but not including `end`.
  std::unique_ptr<runner::Target> start(std::uint32_t first, std::uint32_t end) const;
  /// The same for one case. Throws Error unless the board is one of our simulator.
  std::unique_ptr<runner::SimulatorTarget> start_simulated(const Case& test) const;
  /// Throws Error if the program has no such symbol.
  std::uint32_t address_of(std::string_view symbol) const;

 private:
  struct Run {
    runner::Outcome outcome;
    std::vector<std::string> console;
    std::string diagnostics;
  };
  Run run_board(runner::Target& target) const;

  runner::Emulation emulation_;
  image::ElfFile elf_;
  double timeout_;
  std::uint32_t range_address_;
  std::optional<gdb::KernelLayout> layout_;
};

}  // namespace hinoki::tester
