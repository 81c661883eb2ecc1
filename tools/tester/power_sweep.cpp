#include "tester/power_sweep.h"

#include <array>

#include "runner/simulator_target.h"

namespace hinoki::tester {
namespace {

constexpr const char* power_mark = "hinoki_power_marked";

// A board that runs one case, and stops at its mark or its end.
class MarkedBoard {
 public:
  MarkedBoard(const Suite& suite, const Case& test)
      : suite_(suite), target_(suite.start_simulated(test)), machine_(target_->machine()) {
    machine_.add_breakpoint(suite_.address_of("hinoki_halt"));
  }

  /// Resets that the case expects do not stop it.
  simulator::Stop run(const simulator::Limits& limits = {}) {
    for (;; target_->follow_reset()) {
      simulator::Stop stop = machine_.run(limits);
      if (stop.reason != simulator::StopReason::reset || stop.power_lost || !stop.intended ||
          limits.time != simulator::Duration::max()) {
        return stop;
      }
    }
  }

  bool reach_mark(const simulator::Limits& limits = {}) {
    machine_.add_breakpoint(suite_.address_of(power_mark));
    const simulator::Stop stop = run(limits);
    machine_.remove_breakpoint(suite_.address_of(power_mark));
    return stop.reason == simulator::StopReason::breakpoint &&
           stop.pc == suite_.address_of(power_mark);
  }

  /// From the mark on. `limits` bound the way back to it.
  CaseResult cut_and_repeat(const Case& test, const simulator::Limits& limits) {
    // The words of HinokiPowerMark.
    const std::uint32_t mark = suite_.address_of("hinoki_power_mark");
    const std::uint32_t size = target_->read_word(mark + 4);
    const std::uint32_t variable = target_->read_word(mark);
    run();
    const std::string value = target_->read_memory(variable, size);
    target_->cut_power();
    target_->take_console();
    machine_.push_snapshot();
    if (reach_mark(limits)) {
      target_->write_memory(target_->read_word(mark), value);
      target_->write_word(mark + 8, 1);
    } else {
      machine_.restore_snapshot();
    }
    machine_.pop_snapshot();
    machine_.remove_breakpoint(suite_.address_of("hinoki_halt"));
    return suite_.finish(test, *target_);
  }

  simulator::Power& power() { return machine_.board().power(); }
  [[nodiscard]] simulator::Duration time() const { return machine_.counters().time; }

 private:
  const Suite& suite_;
  std::unique_ptr<runner::SimulatorTarget> target_;
  simulator::Machine& machine_;
};

}  // namespace

bool has_power_marks(const Suite& suite) { return suite.elf().find_symbol(power_mark) != nullptr; }

std::optional<CaseResult> sweep_power(const Suite& suite, const Case& test,
                                      const SweepProgress& progress) {
  if (!has_power_marks(suite)) return std::nullopt;
  MarkedBoard undisturbed(suite, test);
  if (!undisturbed.reach_mark()) return std::nullopt;
  const std::uint64_t before = undisturbed.power().writes();
  undisturbed.run();
  const std::uint64_t writes = undisturbed.power().writes() - before;
  const auto failure = [&](const std::string& reason) {
    return CaseResult{test, Verdict::failed, reason,
                      fmt::format("{}:{}: {}\n", test.file, test.line, reason)};
  };
  if (writes == 0) return failure("nothing was written to storage after HINOKI_SWEEP_POWER");

  const simulator::Limits limits{.time = 2 * undisturbed.time() + std::chrono::seconds(60)};
  constexpr std::array tears{"as it began", "half-way through it", "as it ended"};
  const std::uint64_t cuts = writes * tears.size();
  for (std::uint64_t cut = 0; cut < cuts; ++cut) {
    MarkedBoard board(suite, test);
    board.reach_mark();
    board.power().fail_in_write(cut / tears.size() + 1,
                                static_cast<simulator::Tear>(cut % tears.size()));
    CaseResult result = board.cut_and_repeat(test, limits);
    if (result.verdict == Verdict::skipped)
      result = failure("it is skipped only because of the cut");
    if (result.verdict != Verdict::passed) {
      result.output +=
          fmt::format("This came after the power was cut in write {} to storage, {}.\n",
                      cut / tears.size() + 1, tears.at(cut % tears.size()));
      return result;
    }
    progress(cut + 1, cuts);
  }
  return CaseResult{test, Verdict::passed, fmt::format("{} power cuts", cuts)};
}

}  // namespace hinoki::tester
