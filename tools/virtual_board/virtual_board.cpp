#include "virtual_board/virtual_board.h"

#include <atomic>
#include <mutex>
#include <thread>
#include <utility>

#include "support/status.h"
#include "virtual_board/board_model.h"
#include "virtual_board/flash_store.h"
#include "virtual_board/t_monitor_model.h"

namespace hinoki::virtual_board {
namespace {

std::unique_ptr<BoardModel> make_model(Stand& stand) {
  const runner::Emulation& emulation = stand.emulation;
  const std::string& model = emulation.virtual_board;
  if (model.empty()) {
    throw Error("{} has no virtual board: [run] in its board.toml names none", emulation.board);
  }
  if (!emulation.simulator.empty() && emulation.simulator != model) {
    throw Error("the virtual board '{}' does not fit the simulator's model '{}'", model,
                emulation.simulator);
  }
  if (model == "microbit") return make_microbit_board(stand);
  if (emulation.simulator.empty()) throw Error("the virtual board '{}' needs our simulator", model);
  return make_renesas_board(stand, model == "ms7727cp01");
}

}  // namespace

std::shared_ptr<simulator::Machine> make_machine(const Stand& stand) {
  // Nobody may have the port open, so only a held program has a terminal with a rate.
  const runner::Emulation& emulation = stand.emulation;
  return simulator::Machine::create({.model = emulation.simulator,
                                     .clock_hz = emulation.clock_hz,
                                     .ram_size = emulation.ram_size,
                                     .baud = stand.options.hold_program ? emulation.baud : 0});
}

void Cable::send(std::string_view bytes) {
  constexpr std::size_t most_unsent = 1 << 20;
  if (unsent_.size() < most_unsent) unsent_ += bytes;
  if (!unsent_.empty()) unsent_.erase(0, pty_.write_some(unsent_));
}

// The model belongs to `thread` while that runs, and to the caller while it does not.
struct VirtualBoard::Parts {
  FlashStore store;
  Stand stand;
  std::unique_ptr<BoardModel> model{};
  bool broken = false;
  std::thread thread{};
  std::atomic<bool> pausing = false;
  std::mutex problem_mutex{};
  std::optional<std::string> problem{};

  void attempt(const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception& error) {
      broken = dynamic_cast<const ProgramStopped*>(&error) == nullptr;
      const std::lock_guard lock(problem_mutex);
      problem = error.what();
    }
  }

  void pause() {
    pausing = true;
    if (thread.joinable()) thread.join();
    pausing = false;
  }

  void resume() {
    thread = std::thread([this] {
      while (!pausing && !broken) attempt([this] { model->serve(); });
      if (!broken) attempt([this] { model->save_flash(); });
    });
  }
};

VirtualBoard::VirtualBoard(const Target& target, const runner::Emulation& emulation,
                           const VirtualOptions& options)
    : parts_(new Parts{FlashStore(target.flash.size, options.flash_file),
                       {target, emulation, options}}) {
  parts_->stand.flash = parts_->store.bytes();
  if (parts_->store.is_new() && target.serial == SerialLoader::t_monitor) {
    TMonitorModel::install(parts_->stand.flash);
  }
  reset(options.switches);
}

VirtualBoard::~VirtualBoard() {
  const bool was_handed_over = !parts_->thread.joinable();
  parts_->pause();
  if (!was_handed_over || parts_->broken) return;
  parts_->attempt([this] { parts_->model->save_flash(); });
  if (parts_->broken) print_warning("what the program wrote to flash is lost: " + *parts_->problem);
}

std::string VirtualBoard::port() const { return parts_->stand.serial.pty().path(); }

std::string VirtualBoard::adapter() const {
  if (parts_->stand.target.openocd == OpenOcdLoader::none) return "";
  return "buspirate:" + parts_->stand.probe.pty().path();
}

void VirtualBoard::reset(Switches switches) {
  Stand& stand = parts_->stand;
  parts_->pause();
  if (!parts_->model || parts_->broken) {
    parts_->model = make_model(stand);
    parts_->broken = false;
  }
  for (Cable* const cable : {&stand.serial, &stand.probe}) {
    cable->pty().discard_input();
    cable->drop_unsent();
  }
  try {
    parts_->model->reset(switches);
  } catch (const ProgramStopped& stopped) {
    parts_->problem = stopped.what();
  }
  parts_->resume();
}

std::optional<std::string> VirtualBoard::problem() {
  const std::lock_guard lock(parts_->problem_mutex);
  return std::exchange(parts_->problem, std::nullopt);
}

void VirtualBoard::expect_polling(bool polling) { parts_->stand.only_polling = polling; }

runner::Target& VirtualBoard::hand_over() {
  parts_->pause();
  if (const auto cause = problem()) throw Error("{}", *cause);
  return parts_->model->hand_over();
}

}  // namespace hinoki::virtual_board
