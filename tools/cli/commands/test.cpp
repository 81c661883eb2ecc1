#include <fnmatch.h>

#include "cli/app_options.h"
#include "cli/emulation_options.h"
#include "gdb/session.h"
#include "support/status.h"
#include "support/text.h"
#include "tester/host_tests.h"
#include "tester/junit.h"
#include "tester/progress_line.h"
#include "tester/sweep.h"

namespace hinoki::cli::test_command {
namespace {

constexpr double default_timeout = 60;

std::vector<tester::Case> chosen(const std::vector<tester::Case>& all,
                                 const std::vector<std::string>& patterns) {
  const auto matches = [](const std::string& pattern, const tester::Case& test) {
    return pattern == test.name || fnmatch(pattern.c_str(), test.name.c_str(), 0) == 0;
  };
  for (const std::string& pattern : patterns) {
    std::vector<std::string> names;
    for (const tester::Case& test : all) {
      if (!matches(pattern, test)) names.push_back(test.name);
    }
    if (names.size() == all.size()) throw UsageError("{}", unknown_name("test", pattern, names));
  }
  std::vector<tester::Case> cases = all;
  std::erase_if(cases, [&](const tester::Case& test) {
    return !patterns.empty() && std::none_of(patterns.begin(), patterns.end(),
                                             [&](const auto& one) { return matches(one, test); });
  });
  return cases;
}

void print_result(const tester::CaseResult& result) {
  constexpr std::array words{"pass", "skip", "FAIL", "CRASH", "TIMEOUT"};
  const bool good = result.verdict <= tester::Verdict::skipped;
  // A failed check is in the output, on a line of its own that editors can follow.
  const bool with_reason = !result.reason.empty() && result.verdict != tester::Verdict::failed;
  runner::write_standard_output(
      fmt::format("{:<8}{}{}\n{}", words.at(static_cast<std::size_t>(result.verdict)),
                  result.test.name, with_reason ? ": " + result.reason : "",
                  !good || verbosity() == Verbosity::verbose ? result.output : ""));
}

void check_sweep_flags(const Arguments& arguments) {
  if (arguments.has("--coverage") && !arguments.has("--sweep")) {
    throw UsageError("--coverage needs --sweep");
  }
  if (!arguments.list("--").empty() && !arguments.has("--replay")) {
    throw UsageError("only --replay starts a GDB that could take arguments");
  }
  if (!arguments.has("--sweep") && !arguments.has("--replay")) return;
  if (arguments.has("--qemu")) {
    throw UsageError("a sweep needs our simulator, so it does not go with --qemu");
  }
  refuse_emulation_options(arguments, "a single run, so it does not go with a sweep");
  const project::Board board = project::chosen_board(selected_app(arguments));
  if (!board.table.has("run.simulator")) {
    throw UsageError("a sweep needs a board of our simulator, and {} runs on QEMU", board.name);
  }
}

void check_choice(const Arguments& arguments, const std::vector<tester::Case>& cases) {
  for (const char* const flag : {"--replay", "--vcd", "--serial"}) {
    if (!arguments.has(flag)) continue;
    if (cases.size() != 1) throw UsageError("{} needs a --filter that names one test", flag);
    if (cases.front().runs_on_host && flag != std::string("--vcd")) {
      throw UsageError("{} is for a test that runs on the board", flag);
    }
  }
}

// The user's command with all that shapes the build, since a point is a place in one image.
std::string replay_command(const Arguments& arguments, const builder::Result& built,
                           const tester::Case& test, std::uint64_t point) {
  std::vector<std::string> words{"hinoki", "test", display_path(built.app_folder), "--board",
                                 arguments.text("--board", built.board.name)};
  for (const char* const flag : {"--profile", "--define", "--set", "--build-dir"}) {
    for (const std::string& value : arguments.list(flag)) words.insert(words.end(), {flag, value});
  }
  words.insert(words.end(), {"--filter", test.name, "--replay", std::to_string(point)});
  return shell_command(words);
}

tester::CaseResult sweep_case(const Arguments& arguments, const builder::Result& built,
                              tester::Sweeper& sweeper, const tester::Case& test) {
  tester::ProgressLine line("Sweeping", test.name, "points");
  tester::SweepResult swept =
      sweeper.sweep(test, [&](std::uint64_t done, std::uint64_t total) { line.show(done, total); });
  if (swept.failed_point) {
    swept.result.output += fmt::format("To replay it under GDB:\n  {}\n",
                                       replay_command(arguments, built, test, *swept.failed_point));
  }
  return swept.result;
}

int replay(const Arguments& arguments, const builder::Result& built, const tester::Suite& suite,
           const tester::Case& test) {
  const auto point = arguments.integer("--replay", 1, INT32_MAX).value_or(1);
  gdb::Attachment attachment(tester::board_at_point(suite, test, point));
  const fs::path debugger = project::require_gdb(built.board);
  gdb::write_session_files(built, debugger, false);
  status("Replaying", "the interrupt is pending, and `continue` takes it");
  std::vector<std::string> words{"-ex", "break hinoki_test_failing"};
  for (const std::string& word : arguments.list("--")) words.push_back(word);
  return gdb::run_gdb(built, attachment, debugger, words);
}

int run(const Arguments& arguments) {
  check_sweep_flags(arguments);
  const double timeout = arguments.seconds("--timeout").value_or(default_timeout);
  const fs::path report = arguments.text("--junit");
  // A report from an earlier run must not stand in for this one if the build fails.
  if (fs::is_regular_file(fs::symlink_status(report)) && !arguments.has("--list"))
    fs::remove(report);

  const builder::Result built = build_app(arguments);
  const runner::Emulation emulation = emulation_for(arguments, built, Memories::fresh);
  std::optional<tester::HostTests> host;
  if (tester::HostTests::exist_in(built.app_folder)) {
    host.emplace(emulation, built.elf, built.app_folder, timeout);
  }
  std::optional<tester::Suite> suite;
  if (!host || tester::Suite::exists_in(built.elf)) suite.emplace(emulation, built.elf, timeout);
  std::vector<tester::Case> cases = suite ? suite->list() : std::vector<tester::Case>();
  if (host) cases.insert(cases.end(), host->list().begin(), host->list().end());
  cases = chosen(cases, arguments.list("--filter"));
  if (arguments.has("--list")) {
    for (const tester::Case& test : cases) runner::write_standard_output(test.name + "\n");
    return 0;
  }
  check_choice(arguments, cases);
  if (arguments.has("--replay")) return replay(arguments, built, *suite, cases.front());

  const bool sweep = arguments.has("--sweep");
  std::optional<tester::Sweeper> sweeper;
  if (sweep && suite && (!host || tester::Sweeper::has_marks(*suite))) {
    sweeper.emplace(*suite, arguments.has("--coverage"));
  }
  std::vector<tester::CaseResult> results;
  for (const tester::Case& test : cases) {
    progress("Testing", test.name);
    results.push_back(test.runs_on_host ? host->run(test, sweep)
                      : sweeper         ? sweep_case(arguments, built, *sweeper, test)
                                        : suite->run(test));
    end_progress();
    print_result(results.back());
  }
  if (sweeper) runner::write_standard_output(sweeper->summary());
  if (sweep && !sweeper && host->cuts() == 0 &&
      tester::Totals(results).passed == std::ssize(results)) {
    throw Error("there was nothing to sweep: no test wrote to storage within `power_may_fail`");
  }
  const tester::Totals totals(results);
  const int failed = totals.failed + totals.errors;
  runner::write_standard_output(
      fmt::format("{} passed, {} failed{}\n", totals.passed, failed,
                  totals.skipped > 0 ? fmt::format(", {} skipped", totals.skipped) : ""));
  if (!report.empty()) {
    const std::string name = built.app_folder.filename().string() + "." + built.board.name;
    write_file(report, tester::junit_report(name, results));
  }
  return failed == 0 ? 0 : 1;
}

Command describe() {
  return {.name = "test",
          .summary = "Build an app and run its tests without hardware",
          .example = "hinoki test demo --board ms7727cp01 --junit report.xml",
          .options =
              app_options() + emulation_options() +
              Options{{"--filter", "PATTERN", "Run only these tests (* and ? match); may repeat"},
                      {"--list", "", "Print the tests' names and run none"},
                      {"--timeout", "SECONDS", "The time that each test may take (default: 60)"},
                      {"--junit", "FILE", "Also write the results as JUnit XML"},
                      {"--sweep", "",
                       "Try an interrupt, or a power cut, at each place that tests mark"},
                      {"--coverage", "", "With --sweep: say how much of each file was swept"},
                      {"--replay", "POINT", "Start GDB at this point of one test's sweep"}},
          .rest = "With --replay: arguments for GDB",
          .run = run};
}

const Registration registration(describe);

}  // namespace
}  // namespace hinoki::cli::test_command
