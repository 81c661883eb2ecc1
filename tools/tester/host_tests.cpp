#include "tester/host_tests.h"

#include <fcntl.h>

#include "support/signals.h"
#include "support/status.h"
#include "tester/bench_server.h"

namespace hinoki::tester {
namespace {

constexpr const char* bench_folder = "bench";

std::string python_for_tests() {
  if (const char* const chosen = std::getenv("HINOKI_PYTHON")) return chosen;
  install_packages({"python3-pytest"});
  return "/usr/bin/python3";
}

}  // namespace

bool HostTests::exist_in(const fs::path& app) {
  const std::vector<fs::path> files = list_folder(app / bench_folder);
  return std::any_of(files.begin(), files.end(), [](const fs::path& file) {
    return file.filename().string().starts_with("test_") && file.extension() == ".py";
  });
}

HostTests::HostTests(runner::Emulation emulation, const fs::path& elf, const fs::path& app,
                     double timeout)
    : emulation_(std::move(emulation)), elf_(elf), folder_(app / bench_folder), timeout_(timeout) {
  if (emulation_.simulator.empty()) {
    throw Error("the tests in {} need our simulator, not QEMU", display_path(folder_));
  }
  survive_broken_pipes();
  start_pytest();
}

void HostTests::start_pytest() {
  pytest_.emplace(
      std::vector<std::string>{python_for_tests(), "-B",
                               (sdk_root() / "tools/bench/python/run_tests.py").string(),
                               folder_.string(), emulation_.board},
      Launch{.environment = {"PYTHONHASHSEED=0", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1",
                             "PYTEST_ADDOPTS="},
             .input = Stream::pipe,
             .output = Stream::pipe,
             .on_interrupt = OnInterrupt::shield_child});
  to_pytest_.emplace(fcntl(pytest_->input(), F_DUPFD_CLOEXEC, 0), "pytest");
  from_pytest_.emplace(fcntl(pytest_->output(), F_DUPFD_CLOEXEC, 0), "pytest");
  // However short the tests' limit is, Python must have time to start.
  deadline_ = link::Clock::now() + std::chrono::minutes(5);
  const Json collected = receive();
  if (const std::string errors = collected.at("errors"); !errors.empty()) {
    throw Error("the tests in {} cannot be read:\n{}", display_path(folder_), errors);
  }
  if (collected.at("tests").empty()) throw Error("{} has no test", display_path(folder_));
  cases_.clear();
  for (const Json& each : collected.at("tests")) {
    cases_.push_back({.index = static_cast<std::uint32_t>(cases_.size()),
                      .name = each.at("name"),
                      .file = display_path(each.at("file").get<std::string>()),
                      .line = each.at("line"),
                      .runs_on_host = true});
  }
}

void HostTests::send(const Json& message) { to_pytest_->write(json_text(message) + "\n"); }

Json HostTests::receive() {
  check_deadline();
  const std::optional<std::string> line =
      from_pytest_->read_until("\n", link::time_left(deadline_));
  if (!line) throw link::TimedOut("pytest does not answer");
  return Json::parse(*line);
}

void HostTests::extend_deadline() {
  deadline_ = link::Clock::now() +
              std::chrono::ceil<link::Duration>(std::chrono::duration<double>(timeout_));
}

void HostTests::check_deadline() const {
  if (link::Clock::now() > deadline_) throw link::TimedOut("the test takes too long");
}

// Answers the test's requests, and gives its result.
Json HostTests::serve(const Case& test) {
  std::optional<BenchServer> server;
  const auto call = [&](const Json& function) {
    for (send(function);;) {
      Json request = receive();
      if (request.at("op") == "return") return request;
      send(server->answer(request));
    }
  };
  for (;;) {
    Json request = receive();
    if (request.at("op") == "result") {
      if (server) server->finish();
      return request;
    }
    if (request.at("op") != "start") {
      send(server.value().answer(request));
      continue;
    }
    if (const std::uint64_t cut = request.at("cut"); cut != 0) {
      ++cuts_;
      progress("Sweeping", fmt::format("{}: power cut {} of {}", test.name, cut,
                                       request.at("cuts").get<std::uint64_t>()));
    }
    extend_deadline();
    server.emplace(emulation_, elf_, BenchServer::Test{call, [this] { check_deadline(); }});
    send(Json::object());
  }
}

CaseResult HostTests::run(const Case& test, bool sweep) {
  if (!pytest_) start_pytest();
  const auto started = link::Clock::now();
  extend_deadline();
  CaseResult result{test};
  try {
    send({{"test", test.index}, {"sweep", sweep}});
    const Json told = serve(test);
    const std::string outcome = told.at("outcome");
    result.verdict = outcome == "passed"    ? Verdict::passed
                     : outcome == "skipped" ? Verdict::skipped
                     : outcome == "crashed" ? Verdict::crashed
                                            : Verdict::failed;
    result.reason = told.at("reason");
    result.output = told.at("output");
  } catch (const link::TimedOut&) {
    result = {test, Verdict::timed_out, fmt::format("it did not end within {} s", timeout_)};
    pytest_.reset();
  } catch (const link::LinkLost&) {
    result = {test, Verdict::crashed, "Python ended in the middle of the test"};
    pytest_.reset();
  }
  result.seconds = std::chrono::duration<double>(link::Clock::now() - started).count();
  return result;
}

}  // namespace hinoki::tester
