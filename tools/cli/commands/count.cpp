// For tools/benchmark: what a program spends between each benchmark_begin and benchmark_end.
#include <algorithm>

#include "cli/app_options.h"
#include "image/elf_file.h"
#include "runner/emulation.h"
#include "simulator/machine.h"
#include "support/error.h"

namespace hinoki::cli::count_command {
namespace {

/// The longest run of instructions that the CPU spends at a mask level, or above it.
struct Stretch {
  unsigned level;
  std::uint64_t present = 0;
  std::uint64_t longest = 0;

  void see(const simulator::Observation& cpu) {
    if (cpu.mask_level >= level) {
      longest = std::max(longest, ++present);
    } else if (!cpu.indivisible) {
      present = 0;
    }
  }
};

std::uint32_t address_of(const image::ElfFile& elf, const char* name) {
  const image::Symbol* const symbol = elf.find_symbol(name);
  if (symbol == nullptr) throw Error("the program has no {}", name);
  return symbol->address;
}

int run(const Arguments& arguments) {
  const builder::Result built = build_app(arguments);
  const runner::Emulation emulation = runner::emulation_of(built.board, built.settings);
  const image::ElfFile elf(built.elf);
  const auto machine = simulator::Machine::create(
      {.model = emulation.simulator, .clock_hz = emulation.clock_hz, .baud = emulation.baud});
  for (const image::Segment& segment : elf.image().segments) {
    machine->load(segment.address, segment.bytes);
  }
  machine->start_at(elf.entry());

  const std::uint32_t begin = address_of(elf, "benchmark_begin");
  const std::uint32_t end = address_of(elf, "benchmark_end");
  const std::uint32_t halt = address_of(elf, "hinoki_halt");
  for (const std::uint32_t address : {begin, end, halt}) machine->add_breakpoint(address);

  simulator::Counters before;
  const unsigned lock_level = elf.cpu().lock_level;
  Stretch locked{lock_level};
  Stretch away_from_tasks{1};
  for (;;) {
    const simulator::Stop stop = machine->run({.instructions = 2'000'000'000});
    fmt::print("{}", machine->take_console());
    if (stop.reason != simulator::StopReason::breakpoint) {
      throw Error("the program stopped at {:#x}: {}", stop.pc, stop.message);
    }
    if (stop.pc == halt) return machine->first_argument() == 0 ? 0 : 1;
    const simulator::Counters now = machine->counters();
    if (stop.pc == begin) {
      before = now;
      locked = {lock_level};
      away_from_tasks = {1};
      machine->observe([&](const simulator::Observation& cpu) {
        locked.see(cpu);
        away_from_tasks.see(cpu);
      });
    } else {
      machine->observe({});
      fmt::print("count {} {} {} {}\n", now.instructions - before.instructions,
                 now.states - before.states, locked.longest, away_from_tasks.longest);
    }
  }
}

Command describe() {
  return {.name = "count", .summary = "", .options = app_options(), .run = run};
}

const Registration registration(describe);

}  // namespace
}  // namespace hinoki::cli::count_command
