#include "tester/sweep.h"

#include <map>

#include "support/error.h"
#include "support/files.h"
#include "tester/power_sweep.h"
#include "tester/region_walk.h"

namespace hinoki::tester {
namespace {

using namespace std::chrono_literals;

// The time of a sweep grows with the square of its points.
constexpr std::uint64_t most_points = 200'000;

struct Extent {
  std::uint64_t points;
  /// How far a disturbed case may run before it counts as hung.
  simulator::Limits limits;
};

// Throws Error if the case has too many points.
Extent measure_case(const Suite& suite, const Case& test) {
  RegionWalk walk(suite, test);
  while (walk.advance()) {
    if (walk.point() <= most_points) continue;
    throw Error("its regions have more than {} instructions; mark less", most_points);
  }
  walk.shuts_down_well({});
  const simulator::Counters usual = walk.target().machine().counters();
  return {walk.point(),
          {.instructions = 2 * usual.instructions + 50'000'000, .time = 2 * usual.time + 10s}};
}

std::string interrupt_of(const RegionWalk& walk) {
  const std::optional<unsigned> chosen = walk.chosen_interrupt();
  return chosen ? fmt::format("interrupt {:#x}", *chosen) : "the tick";
}

bool has_regions(const Suite& suite) {
  return suite.elf().find_symbol("hinoki_sweep_begin") != nullptr;
}

// Without the word "error" that the runner gives it.
std::string backtrace_of(runner::Target& target, const image::ElfFile& elf,
                         const std::string& what) {
  const std::string text = runner::describe_stop(target, &elf, what);
  return text.substr(text.find(what));
}

std::string describe_point(const RegionWalk& walk, const image::ElfFile& elf) {
  simulator::Machine& machine = walk.target().machine();
  const std::uint32_t pc = machine.pc();
  const image::SourceLocation place = elf.locate(pc).front();
  return backtrace_of(
      walk.target(), elf,
      fmt::format(
          "{}{} arrived before `{}` at {:#x}",
          place.file.empty() ? "" : fmt::format("{}:{}: ", display_path(place.file), place.line),
          interrupt_of(walk), elf.cpu().disassemble(pc, elf.bytes_at(pc)).text, pc));
}

}  // namespace

bool Sweeper::has_marks(const Suite& suite) { return has_regions(suite) || has_power_marks(suite); }

Sweeper::Sweeper(const Suite& suite, bool with_coverage) : suite_(suite) {
  if (!has_marks(suite)) {
    throw Error(
        "no test has a region to sweep; mark one with HINOKI_SWEEP_BEGIN() and "
        "HINOKI_SWEEP_END()");
  }
  if (with_coverage) coverage_.emplace();
}

// Only the undisturbed run is observed, since observing is slow.
bool Sweeper::advance(RegionWalk& walk, const simulator::Limits& limits) {
  simulator::Machine& machine = walk.target().machine();
  if (coverage_) machine.observe([&](const auto& observation) { coverage_->note(observation); });
  const bool found = walk.advance();
  if (!found && coverage_) walk.shuts_down_well(limits);
  machine.observe({});
  return found;
}

// Runs the program to its end from the present point, and counts that point.
Sweeper::Trial Sweeper::try_point(RegionWalk& walk, const simulator::Limits& limits) {
  simulator::Machine& machine = walk.target().machine();
  const std::uint32_t address = machine.pc();
  const std::uint64_t before = machine.counters().forced_interrupts;
  ++points_;
  addresses_.insert(address);
  walk.interrupt();
  const simulator::Stop first = machine.step(simulator::Interrupts::take);
  if (machine.counters().forced_interrupts == before) {
    ++masked_points_;
  } else if (coverage_) {
    coverage_->note_swept(address);
  }
  const bool returned =
      walk.has_returned(first.reason == simulator::StopReason::limit ? machine.run(limits) : first);
  const bool interrupted = machine.counters().forced_interrupts != before;
  return {returned && walk.shuts_down_well(limits), interrupted};
}

SweepResult Sweeper::try_each_point(const Case& test, const SweepProgress& progress) {
  const auto [points, limits] = measure_case(suite_, test);
  RegionWalk walk(suite_, test);
  simulator::Machine& machine = walk.target().machine();
  // The name of each region's interrupt, until it has been seen to arrive.
  std::map<std::uint64_t, std::string> awaited;
  while (advance(walk, limits)) {
    awaited.try_emplace(walk.region(), interrupt_of(walk));
    machine.push_snapshot();
    const Trial trial = try_point(walk, limits);
    machine.restore_snapshot();
    if (!trial.passed) return {explain(test, walk, limits), walk.point()};
    machine.pop_snapshot();
    if (trial.interrupted) awaited[walk.region()].clear();
    progress(walk.point(), points);
  }
  for (const auto& [region, interrupt] : awaited) {
    if (interrupt.empty()) continue;
    const std::string reason = fmt::format(
        "{} never arrived, so region {} was not tested; is it enabled, with a priority that the "
        "mask admits?",
        interrupt, region);
    return {
        {test, Verdict::failed, reason, fmt::format("{}:{}: {}\n", test.file, test.line, reason)}};
  }
  return {{test, Verdict::passed, fmt::format("{} points", points)}};
}

SweepResult Sweeper::sweep(const Case& test, const SweepProgress& progress) {
  const auto started = std::chrono::steady_clock::now();
  SweepResult swept{suite_.run(test)};
  if (swept.result.verdict != Verdict::passed) return swept;
  try {
    const std::string output = swept.result.output;
    if (has_regions(suite_)) swept = try_each_point(test, progress);
    if (swept.result.verdict == Verdict::passed) {
      swept.result = sweep_power(suite_, test, progress).value_or(swept.result);
    }
    if (swept.result.verdict == Verdict::passed) swept.result.output = output;
  } catch (const Error& error) {
    swept.result.verdict = Verdict::crashed;
    swept.result.reason = fmt::format("it cannot be swept: {}", error.what());
  }
  swept.result.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return swept;
}

// The board is at the failing point, and has a snapshot of it.
CaseResult Sweeper::explain(const Case& test, RegionWalk& walk,
                            const simulator::Limits& limits) const {
  simulator::Machine& machine = walk.target().machine();
  const std::string cause = describe_point(walk, suite_.elf());
  walk.interrupt();
  simulator::Stop stop = machine.run(limits);
  if (walk.has_returned(stop)) stop = machine.run(limits);
  if (stop.reason == simulator::StopReason::limit) {
    return {test, Verdict::timed_out, "it hangs",
            backtrace_of(walk.target(), suite_.elf(), "the test never ended") + cause};
  }
  if (stop.reason == simulator::StopReason::reset) {
    return {test, Verdict::crashed, "the board was reset: " + stop.message, cause};
  }
  machine.restore_snapshot();
  walk.interrupt();
  CaseResult result = suite_.finish(test, *walk.release());
  if (result.verdict <= Verdict::skipped) {
    // Printing the closing lines takes time, which a race with the shutdown may not survive.
    result.reason =
        result.verdict == Verdict::skipped
            ? "it is skipped only because of the interrupt: " + result.reason
            : "it went wrong after the case had returned, but not when that was repeated";
    result.verdict = Verdict::failed;
    result.output += fmt::format("{}:{}: {}\n", test.file, test.line, result.reason);
  }
  result.output += cause;
  return result;
}

std::string Sweeper::summary() const {
  if (!has_regions(suite_)) return "";
  return (coverage_ ? coverage_->report(suite_.elf()) : "") +
         fmt::format("{} points at {} distinct addresses; at {} the interrupt had to wait\n",
                     points_, addresses_.size(), masked_points_);
}

std::unique_ptr<runner::Target> board_at_point(const Suite& suite, const Case& test,
                                               std::uint64_t point) {
  if (suite.run(test).verdict != Verdict::passed) {
    throw Error("{} does not pass even when it is left alone; use `hinoki debug`", test.name);
  }
  RegionWalk walk(suite, test);
  while (walk.point() < point) {
    if (!walk.advance()) throw UsageError("{} has only {} points", test.name, walk.point());
  }
  walk.interrupt();
  return walk.release();
}

}  // namespace hinoki::tester
