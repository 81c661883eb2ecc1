// The Renesas boards: a model of the maker's loader, and our simulator once that starts a program.
#include <algorithm>

#include "runner/simulator_target.h"
#include "virtual_board/board_model.h"
#include "virtual_board/boot_program_model.h"
#include "virtual_board/bus_pirate.h"
#include "virtual_board/t_monitor_model.h"

namespace hinoki::flash {
namespace {

using namespace std::chrono_literals;

std::shared_ptr<simulator::Machine> make_machine(const Bench& bench) {
  // Nobody may have the port open, so only a held program has a terminal with a rate.
  const runner::Emulation& emulation = bench.emulation;
  return simulator::Machine::create({.model = emulation.simulator,
                                     .clock_hz = emulation.clock_hz,
                                     .baud = bench.options.hold_program ? emulation.baud : 0});
}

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

class SimulatedBoard : public BoardModel {
 public:
  explicit SimulatedBoard(Bench& bench)
      : bench_(bench),
        target_(bench.emulation, make_machine(bench), bench.options.pace),
        machine_(target_.machine()),
        tap_(bench.flash),
        probe_(tap_) {}

  void reset(Switches switches) override {
    switches_ = switches;
    probe_.restart();
    boot();
  }

  void serve() override {
    link::Pty& serial = bench_.serial.pty();
    link::Pty& probe = bench_.probe.pty();
    const bool running = started_ && !bench_.options.hold_program;
    const bool is_busy = running && !asleep_ && !bench_.only_polling;
    link::wait_readable({serial.descriptor(), probe.descriptor()},
                        is_busy ? link::time_left(next_slice_) : runner::moment);
    bench_.probe.send(probe_.receive(probe.read_some(0ms)));
    const std::string input = serial.read_some(0ms);
    if (loader_) {
      serve_loader(input, serial.baud());
    } else if (running) {
      machine_.send_console(input);
      const bool is_due = !bench_.only_polling && link::Clock::now() >= next_slice_;
      if (!input.empty() || is_due) run_slice();
    }
    bench_.serial.send("");
  }

  runner::Target& hand_over() override {
    if (!started_) throw Error("the virtual board has not started any program");
    target_.stays_in_monitor =
        bench_.target.serial == SerialLoader::t_monitor && switches_ == Switches::boot;
    return target_;
  }

  // Only what the program has changed, since the probe writes to Bench::flash itself.
  void save_flash() override {
    std::vector<std::uint8_t> now(flash_seen_.size());
    if (now.empty() || !machine_.peek(bench_.target.flash.start, now) || now == flash_seen_) return;
    for (std::size_t index = 0; index < now.size(); ++index) {
      if (now[index] != flash_seen_[index]) bench_.flash[index] = now[index];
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
    if (bench_.target.serial == SerialLoader::t_monitor) {
      loader_ = std::make_unique<TMonitorModel>(bench_.flash, machine_, bench_.target.monitor_baud,
                                                switches_ == Switches::run);
      follow_jump();
    } else if (switches_ == Switches::boot) {
      loader_ = std::make_unique<BootProgramModel>(bench_.flash, bench_.emulation.clock_hz);
    } else {
      start(0);
    }
  }

  void serve_loader(const std::string& input, unsigned baud) {
    const auto now = link::Clock::now();
    bench_.serial.send(loader_->receive(input, baud));
    if (!input.empty()) quiet_since_ = now;
    if (now - quiet_since_ >= 1s) {
      quiet_since_ = now;
      bench_.serial.send(loader_->notice_silence());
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
    machine_.load(bench_.target.flash.start, bench_.flash);
    flash_seen_.assign(bench_.flash.begin(), bench_.flash.end());
    target_.restart(entry);
    started_ = true;
    asleep_ = false;
  }

  void run_slice() {
    constexpr auto slice = 1ms;
    constexpr auto greatest_lag = 50ms;
    const std::size_t backlog = machine_.console_backlog();
    const simulator::Stop stop = target_.bench().run(slice);
    bench_.serial.send(target_.take_console());
    asleep_ = stop.reason == simulator::StopReason::asleep;

    // A program that is taking input runs at full speed, so that a download is quick.
    const auto now = link::Clock::now();
    const bool hurry =
        (bench_.options.pace != runner::Pace::wall_clock && !target_.bench().is_live()) ||
        machine_.console_backlog() < backlog;
    next_slice_ = hurry ? now : std::max(next_slice_, now - greatest_lag) + slice;

    if (stop.reason == simulator::StopReason::reset) boot();
    if (stop.reason == simulator::StopReason::fault) {
      started_ = false;
      throw ProgramStopped("{} (pc {:#x})", stop.message, stop.pc);
    }
  }

  Bench& bench_;
  BoardTarget target_;
  simulator::Machine& machine_;
  Sh7727Tap tap_;
  BusPirate probe_;
  Switches switches_ = Switches::boot;
  std::unique_ptr<ResidentLoader> loader_;
  link::Clock::time_point quiet_since_;
  std::vector<std::uint8_t> flash_seen_;
  bool started_ = false;
  bool asleep_ = false;
  link::Clock::time_point next_slice_;
};

}  // namespace

std::unique_ptr<BoardModel> make_simulated_board(Bench& bench) {
  return std::make_unique<SimulatedBoard>(bench);
}

}  // namespace hinoki::flash
