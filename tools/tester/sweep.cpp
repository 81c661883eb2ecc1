#include "tester/sweep.h"

#include "support/error.h"
#include "support/files.h"
#include "tester/region_walk.h"

namespace hinoki::tester {
namespace {

using namespace std::chrono_literals;

// The time of a sweep grows with the square of its points.
constexpr std::uint64_t most_points = 200'000;

// How far a disturbed case may run before it counts as hung. Throws Error if it has too many
// points.
simulator::Limits measure_case(const Suite& suite, const Case& test) {
  RegionWalk walk(suite, test);
  while (walk.advance()) {
    if (walk.point() <= most_points) continue;
    throw Error("its regions have more than {} instructions; mark less", most_points);
  }
  const simulator::Counters usual = walk.target().machine().counters();
  return {.instructions = 2 * usual.instructions + 50'000'000, .time = 2 * usual.time + 10s};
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
  const std::optional<unsigned> chosen = walk.chosen_interrupt();
  return backtrace_of(
      walk.target(), elf,
      fmt::format(
          "{}{} arrived before `{}` at {:#x}",
          place.file.empty() ? "" : fmt::format("{}:{}: ", display_path(place.file), place.line),
          chosen ? fmt::format("interrupt {:#x}", *chosen) : "the tick",
          elf.cpu().disassemble(pc, elf.bytes_at(pc)).text, pc));
}

}  // namespace

Sweeper::Sweeper(const Suite& suite, bool with_coverage) : suite_(suite) {
  if (suite.elf().find_symbol("hinoki_sweep_begin") == nullptr) {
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
  if (!found && coverage_) machine.run(limits);  // the shutdown
  machine.observe({});
  return found;
}

// Runs the case to its end from the present point, and counts that point.
bool Sweeper::passes(RegionWalk& walk, const simulator::Limits& limits) {
  simulator::Machine& machine = walk.target().machine();
  const std::uint32_t address = machine.pc();
  const std::uint64_t interrupts = machine.counters().interrupts;
  ++points_;
  addresses_.insert(address);
  walk.interrupt();
  const simulator::Stop first = machine.step(simulator::Interrupts::take);
  if (machine.counters().interrupts == interrupts) {
    ++masked_points_;
  } else if (coverage_) {
    coverage_->note_swept(address);
  }
  return walk.has_returned(first.reason == simulator::StopReason::limit ? machine.run(limits)
                                                                        : first);
}

SweepResult Sweeper::sweep(const Case& test, const std::function<void(std::uint64_t)>& progress) {
  const auto started = std::chrono::steady_clock::now();
  SweepResult swept{suite_.run(test)};
  if (swept.result.verdict != Verdict::passed) return swept;
  try {
    const simulator::Limits limits = measure_case(suite_, test);
    RegionWalk walk(suite_, test);
    simulator::Machine& machine = walk.target().machine();
    while (!swept.failed_point && advance(walk, limits)) {
      if (walk.point() % 256 == 0) progress(walk.point());
      machine.push_snapshot();
      const bool passed = passes(walk, limits);
      machine.restore_snapshot();
      if (passed) {
        machine.pop_snapshot();
      } else {
        swept = {explain(test, walk, limits), walk.point()};
      }
    }
    if (!swept.failed_point) swept.result.reason = fmt::format("{} points", walk.point());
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
  const simulator::Stop stop = machine.run(limits);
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
  result.output += cause;
  return result;
}

std::string Sweeper::summary() const {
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
