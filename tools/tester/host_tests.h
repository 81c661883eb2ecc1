// Runs the pytest files in an app's bench folder, each test against a fresh simulated board.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "link/stream.h"
#include "support/json.h"
#include "support/process.h"
#include "tester/suite.h"

namespace hinoki::tester {

class HostTests {
 public:
  static bool exist_in(const fs::path& app);

  /// Collects the tests. `timeout` is wall-clock seconds for each board that is started.
  HostTests(runner::Emulation emulation, const fs::path& elf, const fs::path& app, double timeout);

  [[nodiscard]] const std::vector<Case>& list() const { return cases_; }
  /// With `sweep`, the test is repeated for each power cut that it allows.
  CaseResult run(const Case& test, bool sweep);
  /// How many power cuts have been tried.
  [[nodiscard]] std::uint64_t cuts() const { return cuts_; }

 private:
  void start_pytest();
  Json serve(const Case& test);
  void send(const Json& message);
  Json receive();
  void extend_deadline();
  void check_deadline() const;

  runner::Emulation emulation_;
  image::ElfFile elf_;
  fs::path folder_;
  double timeout_;
  std::vector<Case> cases_;
  std::uint64_t cuts_ = 0;
  link::Clock::time_point deadline_;
  std::optional<Process> pytest_;
  std::optional<link::Stream> to_pytest_;
  std::optional<link::Stream> from_pytest_;
};

}  // namespace hinoki::tester
