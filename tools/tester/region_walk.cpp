#include "tester/region_walk.h"

#include <array>

#include "support/error.h"

namespace hinoki::tester {

RegionWalk::RegionWalk(const Suite& suite, const Case& test)
    : target_(suite.start_simulated(test)),
      machine_(target_->machine()),
      begin_(suite.address_of("hinoki_sweep_begin")),
      end_(suite.address_of("hinoki_sweep_end")),
      flag_(suite.address_of("hinoki_sweep_flag")),
      quiet_(suite.address_of("hinoki_test_quiet")),
      returned_(suite.address_of("hinoki_test_returned")),
      halt_(suite.address_of("hinoki_halt")),
      endings_{returned_, halt_} {
  // A program may have no use for these.
  for (const char* const name : {"hinoki_test_failing", "hinoki_test_skip"}) {
    if (const image::Symbol* const symbol = suite.elf().find_symbol(name)) {
      endings_.push_back(symbol->address);
    }
  }
  for (const std::uint32_t address : endings_) machine_.add_breakpoint(address);
}

bool RegionWalk::advance() {
  if (in_region_) {
    const simulator::Stop stop = machine_.run({.instructions = 1});
    if (stop.reason != simulator::StopReason::limit || stop.pc == begin_) {
      throw Error("a HINOKI_SWEEP_BEGIN has no HINOKI_SWEEP_END");
    }
    in_region_ = stop.pc != end_;
  }
  if (!in_region_ && !enter_region()) return false;
  ++point_;
  return true;
}

bool RegionWalk::enter_region() {
  machine_.add_breakpoint(begin_);
  // Up to a region, the board has the bench around it as in any run.
  simulator::Stop stop;
  do {
    stop = target_->bench().run(runner::moment);
  } while (stop.reason == simulator::StopReason::limit);
  machine_.remove_breakpoint(begin_);
  if (stop.reason == simulator::StopReason::reset) throw Error("it resets the board");
  if (stop.reason != simulator::StopReason::breakpoint || stop.pc != begin_) return false;
  ++region_;
  const auto number = static_cast<std::int32_t>(machine_.first_argument());
  interrupt_ = number < 0 ? std::nullopt : std::optional<unsigned>(number);

  // The region begins once the mark has cleared the flag, and has returned.
  const cpu::Cpu& cpu = target_->cpu();
  for (bool returning = false; !returning;) {
    std::vector<std::uint8_t> bytes(cpu.longest_instruction);
    if (!machine_.peek(machine_.pc(), bytes)) throw Error("cannot read the program");
    returning = cpu.disassemble(machine_.pc(), bytes).flow == simulator::Flow::return_from_call;
    machine_.step(simulator::Interrupts::hold);
  }
  in_region_ = true;
  return true;
}

void RegionWalk::interrupt() {
  machine_.load(flag_, std::array<std::uint8_t, 1>{1});
  if (interrupt_) {
    machine_.force_interrupt(*interrupt_);
  } else if (!machine_.force_tick()) {
    throw Error("there is no tick to sweep with; add #include \"timer.cfg\" to the .cfg file");
  }
}

bool RegionWalk::has_returned(const simulator::Stop& stop) const {
  return stop.reason == simulator::StopReason::breakpoint && stop.pc == returned_;
}

bool RegionWalk::shuts_down_well(const simulator::Limits& limits) {
  machine_.load(quiet_, std::array<std::uint8_t, 1>{1});
  const simulator::Stop stop = machine_.run(limits);
  return stop.reason == simulator::StopReason::breakpoint && stop.pc == halt_ &&
         machine_.first_argument() == 0;
}

std::unique_ptr<runner::Target> RegionWalk::release() {
  for (const std::uint32_t address : endings_) machine_.remove_breakpoint(address);
  return std::move(target_);
}

}  // namespace hinoki::tester
