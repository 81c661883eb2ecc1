// The micro:bit: a probe and a serial-wire debug port in front of QEMU.
#include "virtual_board/board_model.h"
#include "virtual_board/bus_pirate.h"
#include "virtual_board/debug_unit.h"

namespace hinoki::flash {
namespace {

std::vector<std::string> qtest_arguments(const link::Listener& listener) {
  return {"-qtest", fmt::format("tcp:127.0.0.1:{},nodelay=on", listener.port()), "-qtest-log",
          "none"};
}

std::unique_ptr<link::Stream> accept_qtest(link::Listener& listener) {
  if (auto link = listener.accept(std::chrono::seconds(60))) return link;
  throw Error("QEMU did not open its qtest link");
}

class QemuBoard : public BoardModel {
 public:
  QemuBoard(Bench& bench, link::Listener& listener)
      : bench_(bench),
        qemu_(bench.emulation, bench.options.pace, qtest_arguments(listener)),
        bus_(accept_qtest(listener)),
        memory_(bus_, bench.flash),
        core_(qemu_, bus_, Nrf51Memory::ram.start),
        debug_unit_(core_, memory_),
        port_(debug_unit_),
        probe_(port_) {}

  void reset(Switches /*switches*/) override {
    probe_.restart();
    bench_.options.hold_program ? core_.reset() : debug_unit_.reset();
  }

  void serve() override {
    link::Pty& probe = bench_.probe.pty();
    const std::string request = probe.read_some(runner::moment);
    bench_.probe.send(probe_.receive(request));
    // The probe's requests are tiny and many, so the rest is seen to only now and then.
    if (link::Clock::now() < next_chores_) return;
    next_chores_ = link::Clock::now() + runner::moment;
    bus_.flush();
    debug_unit_.poll();
    if (request.empty()) debug_unit_.end_download();
    if (request.empty() && !bench_.options.flash_file.empty()) memory_.save_flash();
    qemu_.send_console(bench_.serial.pty().read_some({}));
    bench_.serial.send(qemu_.take_console());
  }

  void save_flash() override {
    if (!bench_.options.flash_file.empty()) memory_.save_flash(true);
  }

  runner::Target& hand_over() override {
    core_.set_traps({});
    return qemu_;
  }

 private:
  Bench& bench_;
  runner::QemuTarget qemu_;
  QtestBus bus_;
  Nrf51Memory memory_;
  QemuCore core_;
  DebugUnit debug_unit_;
  SwdPort port_;
  BusPirate probe_;
  link::Clock::time_point next_chores_;
};

}  // namespace

std::unique_ptr<BoardModel> make_qemu_board(Bench& bench) {
  link::Listener listener;
  return std::make_unique<QemuBoard>(bench, listener);
}

}  // namespace hinoki::flash
