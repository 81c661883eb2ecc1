#include "virtual_board/simulated_chip.h"

#include <array>
#include <utility>

#include "simulator/core/board.h"
#include "simulator/core/bus.h"
#include "virtual_board/board_model.h"

namespace hinoki::virtual_board {
namespace {

// Up to PSP, GDB numbers the registers as the DCRSR does.
constexpr unsigned gdb_primask = 19;
constexpr unsigned gdb_control = 20;

}  // namespace

void SimulatedCore::run(const std::set<Trap>& traps) {
  set_traps(traps);
  running_ = true;
  // Unlike the simulator, the chip does not pass the breakpoint at which it has stopped.
  if (traps.contains({link::Breakpoint::hardware, machine_.pc(), 2})) met_ = runner::Stop{};
}

void SimulatedCore::notice(const simulator::Stop& stop) {
  using simulator::StopReason;
  if (stop.reason == StopReason::breakpoint) met_ = runner::Stop{};
  if (stop.reason == StopReason::watchpoint) {
    met_ = runner::Stop{runner::Stop::Reason::watchpoint, "", stop.address};
  }
  if (stop.reason == StopReason::fault || (stop.reason == StopReason::reset && !stop.intended)) {
    running_ = false;
    machine_.write_register(pc, stop.pc);
    throw ProgramStopped("{} (pc {:#x})", stop.message, stop.pc);
  }
}

std::optional<runner::Stop> SimulatedCore::poll() {
  if (met_) running_ = false;
  return std::exchange(met_, std::nullopt);
}

runner::Stop SimulatedCore::stop() {
  running_ = false;
  wake();
  return poll().value_or(runner::Stop{runner::Stop::Reason::interrupted});
}

// On the chip a halt ends the sleep. Here a jump does.
void SimulatedCore::wake() {
  const std::uint32_t place = machine_.pc();
  machine_.write_register(pc, place + 2);
  machine_.write_register(pc, place);
}

void SimulatedCore::step() {
  machine_.step(simulator::Interrupts::hold);
  wake();
}

void SimulatedCore::reset() {
  running_ = false;
  met_.reset();
  machine_.power_on();
}

std::uint32_t SimulatedCore::read_register(unsigned number) {
  if (number < gdb_primask) return machine_.read_register(number);
  if (number != control_and_primask) return 0;
  return machine_.read_register(gdb_control) << 24 | machine_.read_register(gdb_primask);
}

void SimulatedCore::write_register(unsigned number, std::uint32_t value) {
  if (number < gdb_primask) machine_.write_register(number, value);
  if (number != control_and_primask) return;
  machine_.write_register(gdb_primask, value & 1);
  machine_.write_register(gdb_control, value >> 24);
}

std::uint32_t SimulatedBus::read(std::uint32_t address, unsigned size) {
  std::array<std::uint8_t, 4> bytes{};
  if (!target_.machine().peek(address, std::span(bytes).first(size))) return 0;
  return simulator::load_bytes<std::endian::little>(bytes.data(), size);
}

void SimulatedBus::write(std::uint32_t address, std::uint32_t value, unsigned size) {
  // Not `poke`, which would store into flash past its controller.
  try {
    target_.machine().board().write(address, size, value);
  } catch (const simulator::Fault&) {
    return;
  }
}

}  // namespace hinoki::virtual_board
