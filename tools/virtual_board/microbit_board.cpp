// The micro:bit: a probe and a serial-wire debug port in front of our simulator or QEMU.
#include "virtual_board/board_model.h"
#include "virtual_board/bus_pirate.h"
#include "virtual_board/debug_unit.h"
#include "virtual_board/qemu_core.h"
#include "virtual_board/simulated_chip.h"
#include "virtual_board/slices.h"

namespace hinoki::virtual_board {
namespace {

std::vector<std::string> qtest_arguments(const link::Listener& listener) {
  return {"-qtest", fmt::format("tcp:127.0.0.1:{},nodelay=on", listener.port()), "-qtest-log",
          "none"};
}

std::unique_ptr<link::Stream> accept_qtest(link::Listener& listener) {
  if (auto link = listener.accept(std::chrono::seconds(60))) return link;
  throw Error("QEMU did not open its qtest link");
}

Range ram_of(const runner::Emulation& emulation) {
  // Only our simulator has the chip with twice the RAM.
  constexpr Range usual = Nrf51Memory::usual_ram;
  const bool is_larger = !emulation.simulator.empty() && emulation.ram_size > usual.size;
  return {usual.start, is_larger ? 2 * usual.size : usual.size};
}

/// All that lies between the probe's cable and the chip.
class DebugPath {
 public:
  DebugPath(Stand& stand, ChipCore& core, ChipBus& bus)
      : stand_(stand),
        core_(core),
        memory_(bus, stand.flash, ram_of(stand.emulation)),
        debug_unit_(core, memory_),
        port_(debug_unit_),
        probe_(port_) {}

  void reset() {
    probe_.restart();
    stand_.options.hold_program ? core_.reset() : debug_unit_.reset();
  }

  /// Answers the probe. Its requests are tiny and many, so the rest is seen to only now and then;
  /// this gives true when it was.
  bool serve(link::Duration patience) {
    const std::string request = stand_.probe.pty().read_some(patience);
    stand_.probe.send(probe_.receive(request));
    if (link::Clock::now() < next_chores_) return false;
    next_chores_ = link::Clock::now() + runner::moment;
    debug_unit_.poll();
    if (request.empty()) debug_unit_.end_download();
    if (request.empty() && !stand_.options.flash_file.empty()) memory_.save_flash();
    return true;
  }

  void save_flash() { memory_.save_flash(true); }

 private:
  Stand& stand_;
  ChipCore& core_;
  Nrf51Memory memory_;
  DebugUnit debug_unit_;
  SwdPort port_;
  BusPirate probe_;
  link::Clock::time_point next_chores_;
};

class QemuMicrobit : public BoardModel {
 public:
  QemuMicrobit(Stand& stand, link::Listener& listener)
      : stand_(stand),
        qemu_(stand.emulation, stand.options.pace, qtest_arguments(listener)),
        bus_(accept_qtest(listener)),
        core_(qemu_, bus_, Nrf51Memory::usual_ram.start),
        path_(stand, core_, bus_) {}

  void reset(Switches /*switches*/) override { path_.reset(); }

  void serve() override {
    if (!path_.serve(runner::moment)) return;
    bus_.flush();
    qemu_.send_console(stand_.serial.pty().read_some({}));
    stand_.serial.send(qemu_.take_console());
  }

  void save_flash() override {
    if (!stand_.options.flash_file.empty()) path_.save_flash();
  }

  runner::Target& hand_over() override {
    core_.set_traps({});
    return qemu_;
  }

 private:
  Stand& stand_;
  runner::QemuTarget qemu_;
  QtestBus bus_;
  QemuCore core_;
  DebugPath path_;
};

class SimulatedMicrobit : public BoardModel {
 public:
  explicit SimulatedMicrobit(Stand& stand)
      : stand_(stand),
        target_(while_flashing(stand), make_machine(stand), stand.options.pace),
        slices_(stand.options.pace),
        bus_(target_),
        core_(target_),
        path_(stand, core_, bus_) {}

  void reset(Switches /*switches*/) override { path_.reset(); }

  void serve() override {
    const bool is_busy = core_.needs_time() && !asleep_;
    // The debugger's own flash loader runs from RAM, and need not wait for the wall clock.
    const bool is_loading = is_busy && target_.machine().pc() >= Nrf51Memory::usual_ram.start;
    path_.serve(is_busy ? slices_.time_left() : runner::moment);
    if (core_.needs_time() && (is_loading || slices_.is_due())) {
      target_.send_console(stand_.serial.pty().read_some({}));
      const simulator::Stop stop = slices_.run(target_);
      asleep_ = stop.reason == simulator::StopReason::asleep;
      stand_.serial.send(target_.take_console());
      core_.notice(stop);
    }
    asleep_ &= core_.needs_time();
    stand_.serial.send("");
  }

  void save_flash() override {
    if (!held_) return path_.save_flash();
    const std::string bytes = held_->read_memory(0, stand_.flash.size());
    std::ranges::copy(bytes, stand_.flash.begin());
  }

  runner::Target& hand_over() override {
    save_flash();
    held_.emplace(stand_.emulation, make_machine(stand_), stand_.options.pace);
    held_->machine().load(0, stand_.flash);
    held_->restart(0);
    return *held_;
  }

 private:
  /// A held program gets a machine of its own, with the bench, so that its time starts at 0 however
  /// long the flashing took.
  static runner::Emulation while_flashing(const Stand& stand) {
    runner::Emulation emulation = stand.emulation;
    if (stand.options.hold_program) emulation.bench = {};
    return emulation;
  }

  Stand& stand_;
  runner::SimulatorTarget target_;
  Slices slices_;
  SimulatedBus bus_;
  SimulatedCore core_;
  DebugPath path_;
  bool asleep_ = false;
  std::optional<runner::SimulatorTarget> held_;
};

}  // namespace

std::unique_ptr<BoardModel> make_microbit_board(Stand& stand) {
  if (!stand.emulation.simulator.empty()) return std::make_unique<SimulatedMicrobit>(stand);
  link::Listener listener;
  return std::make_unique<QemuMicrobit>(stand, listener);
}

}  // namespace hinoki::virtual_board
