#include "stack/measure.h"

#include <algorithm>
#include <unordered_map>

#include "runner/simulator_target.h"
#include "support/status.h"

namespace hinoki::stack {
namespace {

/// The kernel's own fill (stack_check.h), so that it makes no difference whether it fills too.
constexpr char fill = '\xa5';

/// Our simulator shows the stack pointer and every indirect call.
class Watcher {
 public:
  Watcher(const image::ElfFile& elf, simulator::Machine& machine, Analysis& analysis)
      : elf_(elf), machine_(machine), analysis_(analysis) {
    const Cpu& cpu = elf.cpu();
    for (const auto& [site, reach] : analysis.assumptions) {
      const Instruction call = cpu.decode(elf, site);
      // The analysis itself adds the exception routine, which is what this one calls.
      if (name_at(site) == "hinoki_call_isolated") continue;
      calls_[site] = {call.target_register.value_or(0), call.target_base, reach};
    }
  }

  void see(const simulator::Observation& cpu) {
    if (cpu.stack_pointer != stack_pointer_) note_depth(stack_pointer_ = cpu.stack_pointer);
    if (const auto call = calls_.find(cpu.pc); call != calls_.end()) check(cpu.pc, call->second);
  }

 private:
  struct IndirectCall {
    int target_register;
    Address target_base;
    Addresses known;
  };

  [[nodiscard]] std::string name_at(Address address) const {
    const image::Symbol* const function = elf_.function_at(address);
    return function != nullptr ? plain_name(function->name) : fmt::format("{:#x}", address);
  }

  void note_depth(Address stack_pointer) {
    for (Verdict& stack : analysis_.stacks) {
      // The bottom of one stack may be the top of another, so it counts for neither.
      if (stack_pointer > stack.bottom && stack_pointer < stack.bottom + stack.size) {
        stack.used = std::max<int>(*stack.used, stack.bottom + stack.size - stack_pointer);
      }
    }
  }

  void check(Address site, IndirectCall& call) {
    const Address target = (machine_.read_register(call.target_register) + call.target_base) &
                           elf_.cpu().code_address_bits;
    if (!call.known.insert(target).second) return;
    const image::Symbol* const callee = elf_.function_at(target);
    if (callee != nullptr && callee->address != target) return;
    const image::SourceLocation place = elf_.locate(site).front();
    analysis_.contradictions.push_back(
        fmt::format("{} ({}:{}) called {}, which the bounds leave out", plain_name(place.function),
                    display_path(place.file), place.line, name_at(target)));
  }

  const image::ElfFile& elf_;
  simulator::Machine& machine_;
  Analysis& analysis_;
  std::unordered_map<Address, IndirectCall> calls_;
  Address stack_pointer_ = 0;
};

void run_quietly(runner::Target& target, const image::ElfFile& elf, double seconds) {
  const auto print = [](std::string_view text) { fmt::print(stderr, "{}", text); };
  std::string diagnostics;
  const runner::Outcome outcome = runner::run(
      target, &elf,
      {.output = print, .diagnostics = [&](std::string_view text) { diagnostics += text; }},
      seconds);
  if (outcome.ending != runner::Outcome::Ending::timed_out) return print(diagnostics);
  // Most firmware never ends, so that is no error here.
  status("Stopped", fmt::format("the app after {} s", seconds));
  target.interrupt();
  while (!target.wait()) {
  }
}

}  // namespace

void measure(const builder::Result& built, const runner::Emulation& emulation, double seconds,
             Analysis& analysis) {
  const image::ElfFile elf(built.elf);
  const auto target = runner::start_emulation(emulation, elf.image(), runner::Pace::skip_idle_time);
  for (Verdict& stack : analysis.stacks) stack.used = 0;
  if (const auto* const simulated = dynamic_cast<runner::SimulatorTarget*>(target.get())) {
    Watcher watcher(elf, simulated->machine(), analysis);
    simulated->machine().observe([&](const simulator::Observation& cpu) { watcher.see(cpu); });
    run_quietly(*target, elf, seconds);
  } else {
    for (const Verdict& stack : analysis.stacks) {
      target->write_memory(stack.bottom, std::string(stack.size, fill));
    }
    run_quietly(*target, elf, seconds);
    for (Verdict& stack : analysis.stacks) {
      const std::string bytes = target->read_memory(stack.bottom, stack.size);
      stack.used = bytes.size() - std::min(bytes.find_first_not_of(fill), bytes.size());
    }
  }
  for (const Verdict& stack : analysis.stacks) {
    if (stack.unknowns.empty() && *stack.used > stack.bytes()) {
      analysis.contradictions.push_back(
          fmt::format("{} used {} bytes, more than its bound of {}; is each [[stack]] rule true?",
                      stack.name, *stack.used, stack.bytes()));
    }
  }
}

}  // namespace hinoki::stack
