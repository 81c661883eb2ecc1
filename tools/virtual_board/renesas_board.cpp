// The Renesas boards: a model of the maker's loader, and our simulator once that starts a program.
#include "runner/simulator_target.h"
#include "virtual_board/board_model.h"
#include "virtual_board/boot_program_model.h"
#include "virtual_board/bus_pirate.h"
#include "virtual_board/slices.h"
#include "virtual_board/t_monitor_model.h"

namespace hinoki::virtual_board {
namespace {

using namespace std::chrono_literals;

// A run may end at a reset: a monitor that stays at its prompt has cleared the program's RAM.
class BoardTarget : public runner::SimulatorTarget {
 public:
  using SimulatorTarget::SimulatorTarget;

  bool stays_in_monitor = false;

  std::optional<runner::Stop> wait() override {
    std::optional<runner::Stop> stop = SimulatorTarget::wait();
    if (!stays_in_monitor || !stop || stop->reason != runner::Stop::Reason::reset) return stop;
    throw ProgramStopped(
        "the board was reset ({}) and stays in its monitor, which clears the RAM; only a program "
        "that was flashed with --autostart starts again",
        stop->message);
  }
};

class RenesasBoard : public BoardModel {
 public:
  RenesasBoard(Stand& stand, bool has_jtag_port)
      : stand_(stand),
        target_(stand.emulation, make_machine(stand), stand.options.pace),
        machine_(target_.machine()),
        slices_(stand.options.pace) {
    if (has_jtag_port) probe_.emplace(tap_.emplace(stand.flash));
  }

  void reset(Switches switches) override {
    switches_ = switches;
    if (probe_) probe_->restart();
    boot();
  }

  void serve() override {
    link::Pty& serial = stand_.serial.pty();
    link::Pty& probe = stand_.probe.pty();
    const bool running = started_ && !stand_.options.hold_program;
    const bool is_busy = running && !asleep_ && !stand_.only_polling;
    link::wait_readable({serial.descriptor(), probe.descriptor()},
                        is_busy ? slices_.time_left() : runner::moment);
    const std::string request = probe.read_some(0ms);
    if (probe_) stand_.probe.send(probe_->receive(request));
    const std::string input = serial.read_some(0ms);
    if (loader_) {
      serve_loader(input, serial.baud());
    } else if (running) {
      machine_.send_console(input);
      const bool is_due = !stand_.only_polling && slices_.is_due();
      if (!input.empty() || is_due) run_slice();
    }
    stand_.serial.send("");
  }

  runner::Target& hand_over() override {
    if (!started_) throw Error("the virtual board has not started any program");
    target_.stays_in_monitor =
        stand_.target.serial == SerialLoader::t_monitor && switches_ == Switches::boot;
    return target_;
  }

  // Only what the program has changed, since the probe writes to Stand::flash itself.
  void save_flash() override {
    std::vector<std::uint8_t> now(flash_seen_.size());
    if (now.empty() || !machine_.peek(stand_.target.flash.start, now) || now == flash_seen_) return;
    for (std::size_t index = 0; index < now.size(); ++index) {
      if (now[index] != flash_seen_[index]) stand_.flash[index] = now[index];
    }
    flash_seen_ = std::move(now);
  }

 private:
  void boot() {
    started_ = false;
    loader_.reset();
    machine_.power_on();
    save_flash();
    flash_seen_.clear();
    if (stand_.target.serial == SerialLoader::t_monitor) {
      loader_ = std::make_unique<TMonitorModel>(stand_.flash, machine_, stand_.target.monitor_baud,
                                                switches_ == Switches::run);
      follow_jump();
    } else if (switches_ == Switches::boot) {
      loader_ = std::make_unique<BootProgramModel>(stand_.flash, stand_.emulation.clock_hz);
    } else {
      start(0);
    }
  }

  void serve_loader(const std::string& input, unsigned baud) {
    const auto now = link::Clock::now();
    stand_.serial.send(loader_->receive(input, baud));
    if (!input.empty()) quiet_since_ = now;
    if (now - quiet_since_ >= 1s) {
      quiet_since_ = now;
      stand_.serial.send(loader_->notice_silence());
    }
    follow_jump();
  }

  void follow_jump() {
    const std::optional<std::uint32_t> entry = loader_->jump();
    if (!entry) return;
    const std::string typed_ahead = loader_->unread_input();
    loader_.reset();
    start(*entry);
    machine_.send_console(typed_ahead);
  }

  void start(std::uint32_t entry) {
    machine_.load(stand_.target.flash.start, stand_.flash);
    flash_seen_.assign(stand_.flash.begin(), stand_.flash.end());
    target_.restart(entry);
    started_ = true;
    asleep_ = false;
  }

  void run_slice() {
    const simulator::Stop stop = slices_.run(target_);
    stand_.serial.send(target_.take_console());
    asleep_ = stop.reason == simulator::StopReason::asleep;
    if (stop.reason == simulator::StopReason::reset) boot();
    if (stop.reason == simulator::StopReason::fault) {
      started_ = false;
      throw ProgramStopped("{} (pc {:#x})", stop.message, stop.pc);
    }
  }

  Stand& stand_;
  BoardTarget target_;
  simulator::Machine& machine_;
  Slices slices_;
  std::optional<Sh7727Tap> tap_;
  std::optional<BusPirate> probe_;
  Switches switches_ = Switches::boot;
  std::unique_ptr<ResidentLoader> loader_;
  link::Clock::time_point quiet_since_;
  std::vector<std::uint8_t> flash_seen_;
  bool started_ = false;
  bool asleep_ = false;
};

}  // namespace

std::unique_ptr<BoardModel> make_renesas_board(Stand& stand, bool has_jtag_port) {
  return std::make_unique<RenesasBoard>(stand, has_jtag_port);
}

}  // namespace hinoki::virtual_board
