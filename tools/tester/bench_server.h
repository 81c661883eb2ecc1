#pragma once

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "runner/crash_report.h"
#include "runner/simulator_target.h"
#include "support/json.h"

namespace hinoki::tester {

/// One simulated board, as a test on the host works it. tools/bench/python has the other side.
///
/// A request is an object with an `op`. Its answer has what was asked for or else an `error`, the
/// time, and the `events` since the last answer. Times are in nanoseconds, and bytes in
/// hexadecimal.
class BenchServer {
 public:
  struct Test {
    /// Calls one of the test's functions, which may make requests before it returns.
    std::function<Json(const Json&)> call;
    /// Throws once the test has taken too long.
    std::function<void()> check_deadline;
  };

  BenchServer(const runner::Emulation& emulation, const image::ElfFile& elf, Test test);

  Json answer(const Json& request);
  void finish() { target_->finish(); }

 private:
  Json carry_out(const std::string& op, const Json& request);
  Json run(const Json& request);
  Json describe(const simulator::Stop& stop);
  void collect_messages();
  std::string open_serial_port(const Json& request);
  void watch(const Json& request);
  void drive(const Json& request);
  Json probe(const Json& request);
  void disturb(const Json& function);
  void set_part(const Json& request);
  Json read_part(const Json& request);
  Json read_variable(const Json& request);
  void add_scripted_part(const std::string& op, const Json& request);
  Json call(const Json& function, const Json& argument = {});

  bench::Wiring& wiring() { return target_->bench().wiring(); }
  simulator::Machine& machine() { return target_->machine(); }
  simulator::Pin pin_in(const Json& request, const char* key);

  const image::ElfFile& elf_;
  Test test_;
  std::set<std::string> queues_;
  /// Each is a queue's or a pin's name, a time, and bytes or a level and a voltage.
  Json events_ = Json::array();
  runner::ReportScanner scanner_;
  std::string report_;
  bool is_running_ = false;
  std::unique_ptr<runner::SimulatorTarget> target_;
};

}  // namespace hinoki::tester
