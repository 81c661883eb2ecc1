#include "bench/bench.h"

#include <algorithm>
#include <set>

#include "bench/kept_memory.h"
#include "bench/serial_tie.h"
#include "bench/vcd.h"
#include "support/signals.h"
#include "support/status.h"

namespace hinoki::bench {
namespace {

// The partition lies at the top of the flash, so that is the end that stays if its size changes.
std::unique_ptr<Tie> keep_partition(simulator::Machine& machine, const Plan& plan) {
  const fs::path file = plan.kept_folder / "board-flash.bin";
  const std::uint32_t start = plan.partition_start;
  const std::uint32_t size = plan.partition_size;
  if (fs::exists(file)) {
    const std::string kept = read_file(file);
    if (kept.size() > size) {
      throw Error("{} is larger than storage_size; remove it to start afresh", display_path(file));
    }
    machine.load(start + size - kept.size(), std::vector<std::uint8_t>(kept.begin(), kept.end()));
  }
  return std::make_unique<KeptMemory>(file, [&machine, start, size] {
    std::vector<std::uint8_t> bytes(size);
    if (!machine.peek(start, bytes)) throw Error("cannot read the board's flash");
    return std::string(bytes.begin(), bytes.end());
  });
}

}  // namespace

Bench::Bench(const Plan& plan, simulator::Machine& machine)
    : machine_(machine),
      console_port_(plan.console_port),
      end_(plan.duration),
      wiring_(machine.board(), plan.folder, plan.kept_folder) {
  for (const project::Table& table : plan.parts) wiring_.add(table);
  for (const Part& part : wiring_.parts()) {
    if (part.file.empty()) continue;
    ties_.push_back(std::make_unique<KeptMemory>(part.file, [cells = part.cells] {
      return std::string(cells().bytes().begin(), cells().bytes().end());
    }));
  }
  if (plan.partition_size != 0 && !plan.kept_folder.empty())
    ties_.push_back(keep_partition(machine, plan));
  std::set<unsigned> ports;
  for (const SerialPlan& serial : plan.serial) {
    if (!ports.insert(serial.port).second) {
      throw UsageError("--serial names the port {} twice", serial.port);
    }
    const std::string queue = serial_queue(serial.port);
    ties_.push_back(tie_serial_port(machine, queue, serial,
                                    queue == machine.console() ? &tied_console_ : nullptr));
  }
  if (Hub::fits(machine)) {
    auto hub = std::make_unique<Hub>(machine, plan.network);
    hub_ = hub.get();
    ties_.push_back(std::move(hub));
  }
  if (plan.network.has_options()) static_cast<void>(hub());
  if (!plan.network.pcap.empty()) ties_.push_back(record_frames(machine, plan.network.pcap));
  // Last, since the board refers to this tie and nothing may fail after that.
  if (!plan.vcd.empty()) ties_.push_back(record_pins(machine, plan.vcd));

  for (const auto& tie : ties_) is_live_ |= tie->is_live();
  // Ctrl-C is the usual end of a run, and the files must be whole then too.
  if (ties_.size() > (hub_ != nullptr ? 1 : 0)) unwind_on_signals();
}

Bench::~Bench() {
  try {
    finish();
  } catch (const std::exception& error) {
    print_error(error.what());
  }
}

simulator::Stop Bench::run(simulator::Duration most, bool through_sleep) {
  // How late a program on the host may get a byte, or have its own taken.
  constexpr simulator::Duration live_slice = std::chrono::milliseconds(1);
  const auto is_busy = [](const auto& tie) { return tie->is_busy(); };
  if (is_live_ || std::ranges::any_of(ties_, is_busy)) most = std::min(most, live_slice);
  if (end_ && !time_is_up()) most = std::min(most, *end_ - machine_.counters().time);
  simulator::Stop stop =
      machine_.run({.time = most, .through_sleep = through_sleep || is_live_ || end_});
  for (const auto& tie : ties_) tie->pump(machine_);
  throw_if_interrupted();
  return stop;
}

void Bench::finish() {
  if (std::exchange(finished_, true)) return;
  for (const auto& tie : ties_) tie->finish(machine_);
}

std::string Bench::take_console() {
  // A tied console's bytes must all pass through its tie.
  if (!tied_console_.empty()) return std::exchange(tied_console_, {});
  return machine_.take_console();
}

Hub& Bench::hub() const {
  if (hub_ == nullptr) throw UsageError("this board has no Ethernet");
  return *hub_;
}

std::string Bench::serial_queue(unsigned port) const {
  return bench::serial_queue(machine_, console_port_, port);
}

}  // namespace hinoki::bench
