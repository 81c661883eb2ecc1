#include "runner/simulator_target.h"

#include <thread>

namespace hinoki::runner {
namespace {

bool watches_data(link::Breakpoint kind) { return kind >= link::Breakpoint::write; }

simulator::Access access_of(link::Breakpoint kind) {
  if (kind == link::Breakpoint::write) return simulator::Access::write;
  return kind == link::Breakpoint::read ? simulator::Access::read : simulator::Access::any;
}

link::Breakpoint watchpoint_of(simulator::Access access) {
  if (access == simulator::Access::write) return link::Breakpoint::write;
  return access == simulator::Access::read ? link::Breakpoint::read : link::Breakpoint::access;
}

}  // namespace

std::unique_ptr<SimulatorTarget> start_simulation(const Emulation& emulation,
                                                  const image::Image& image, Pace pace) {
  auto target =
      std::make_unique<SimulatorTarget>(emulation,
                                        simulator::Machine::create({.model = emulation.simulator,
                                                                    .clock_hz = emulation.clock_hz,
                                                                    .ram_size = emulation.ram_size,
                                                                    .baud = emulation.baud}),
                                        pace);
  target->load(image);
  return target;
}

SimulatorTarget::SimulatorTarget(const Emulation& emulation,
                                 std::shared_ptr<simulator::Machine> machine, Pace pace)
    : Target(cpu::named(emulation.arch)),
      machine_(std::move(machine)),
      bench_(emulation.bench, *machine_),
      pace_(bench_.is_live() ? Pace::wall_clock : pace),
      starts_at_entry_(emulation.starts_at_entry),
      redirected_vector_bytes_(emulation.redirected_vector_bytes) {}

void SimulatorTarget::load(const image::Image& image) {
  image_ = image;
  for (const image::Segment& segment : image.segments) {
    machine_->load(segment.address, segment.bytes);
  }
  // A program with no reset vector was linked to be started by a monitor.
  if (const image::Segment& first = image.segments.front(); first.address != 0) {
    starts_at_entry_ = true;
    const std::size_t size = std::min<std::size_t>(redirected_vector_bytes_, first.bytes.size());
    if (size != 0) machine_->load(0, std::span(first.bytes).first(size));
  }
  restart(image.entry.value_or(0));
}

std::string SimulatorTarget::read_memory(std::uint32_t address, std::size_t size) {
  std::vector<std::uint8_t> bytes(size);
  if (!machine_->peek(address, bytes)) throw Error("cannot read memory at {:#x}", address);
  return {bytes.begin(), bytes.end()};
}

void SimulatorTarget::write_memory(std::uint32_t address, std::string_view bytes) {
  if (!machine_->poke(address, std::vector<std::uint8_t>(bytes.begin(), bytes.end()))) {
    throw Error("cannot write memory at {:#x}", address);
  }
}

Registers SimulatorTarget::read_registers() {
  Registers registers(machine_->register_count());
  for (unsigned number = 0; number < registers.size(); ++number) {
    registers[number] = machine_->read_register(number);
  }
  return registers;
}

void SimulatorTarget::write_register(unsigned number, std::uint32_t value) {
  machine_->write_register(number, value);
}

bool SimulatorTarget::insert(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) {
  watches_data(kind) ? machine_->add_watchpoint(address, size, access_of(kind))
                     : machine_->add_breakpoint(address);
  return true;
}

void SimulatorTarget::remove(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) {
  watches_data(kind) ? machine_->remove_watchpoint(address, size, access_of(kind))
                     : machine_->remove_breakpoint(address);
}

void SimulatorTarget::restart(std::uint32_t entry) {
  entry_ = entry;
  starts_at_entry_ ? machine_->start_at(entry) : machine_->power_on();
}

void SimulatorTarget::resume() {
  request_ = Request::run;
  origin_ = link::Clock::now() - machine_->counters().time;
}

void SimulatorTarget::send_console(std::string_view bytes) {
  machine_->send_console(bytes);
  if (!bytes.empty()) asleep_ = false;
}

void SimulatorTarget::keep_pace() {
  // After the host has held us up, time does not race to make up for it.
  constexpr auto greatest_lag = 10 * moment;
  const simulator::Duration elapsed = machine_->counters().time;
  origin_ = std::max(origin_, link::Clock::now() - elapsed - greatest_lag);
  std::this_thread::sleep_until(origin_ + elapsed);
}

void SimulatorTarget::follow_reset() {
  if (starts_at_entry_ && entry_) machine_->start_at(*entry_);
}

void SimulatorTarget::cut_power() {
  machine_->cut_power();
  // This stands in for whoever loaded a program that runs from RAM.
  if (starts_at_entry_) {
    for (const image::Segment& each : image_.segments) machine_->load(each.address, each.bytes);
  }
  follow_reset();
}

Stop SimulatorTarget::after_reset(const simulator::Stop& stop) {
  if (!stop.intended) {
    machine_->write_register(cpu().pc, stop.pc);
    return {Stop::Reason::fault, "the CPU reset itself: " + stop.message};
  }
  follow_reset();
  return {Stop::Reason::reset, fmt::format("{} at {:#x}", stop.message, stop.pc)};
}

std::optional<Stop> SimulatorTarget::wait() {
  if (request_ == Request::interrupt) return Stop{Stop::Reason::interrupted};
  if (asleep_) std::this_thread::sleep_for(moment);
  const bool had_time = !time_is_up();
  const simulator::Stop stop =
      request_ == Request::step ? machine_->step(simulator::Interrupts::hold) : bench_.run(moment);
  asleep_ = stop.reason == simulator::StopReason::asleep;
  switch (stop.reason) {
    case simulator::StopReason::breakpoint:
      return Stop{};
    case simulator::StopReason::watchpoint:
      return Stop{Stop::Reason::watchpoint, "", stop.address, watchpoint_of(stop.access)};
    case simulator::StopReason::fault:
      return Stop{Stop::Reason::fault, stop.message};
    case simulator::StopReason::reset:
      return after_reset(stop);
    case simulator::StopReason::limit:
    case simulator::StopReason::asleep:
      break;
  }
  if (request_ == Request::step) return Stop{};
  if (had_time && time_is_up()) return Stop{Stop::Reason::interrupted};
  if (pace_ == Pace::wall_clock) keep_pace();
  return std::nullopt;
}

}  // namespace hinoki::runner
