#include "runner/emulation.h"

#include <unistd.h>

#include <algorithm>

#include "runner/qemu_target.h"
#include "runner/simulator_target.h"

namespace hinoki::runner {
namespace {

std::string virtual_board_of(const project::Table& run) {
  if (run.has("virtual_board")) {
    return run.at("virtual_board").one_of({"ms7727cp01", "aki-h8-3069f", "microbit"});
  }
  // Files of release 0.1 lack the key, and name the model only to the simulator or to QEMU.
  const bool is_microbit = std::ranges::any_of(
      run.list("qemu"), [](const std::string& word) { return word.starts_with("microbit"); });
  return run.text("simulator", is_microbit ? "microbit" : "");
}

}  // namespace

Emulation emulation_of(const project::Board& board, const project::Settings& settings) {
  const project::Table& table = board.table.at("run");
  table.allow_only({"simulator", "qemu", "package", "icount_shift", "input_burst", "start",
                    "redirected_vector_bytes", "console_port", "virtual_board"});
  if (table.text("simulator", "").empty() && table.list("qemu").empty()) {
    table.fail("[run] needs a simulator model, a qemu command or both");
  }
  bench::Plan plan;
  if (table.has("console_port") && settings.choice("port_numbering") == "jsp-1.4.1") {
    plan.console_port = static_cast<unsigned>(table.at("console_port").as_number(1, 255));
  }
  const auto ram = std::ranges::find(board.regions, "RAM", &project::Region::name);
  return {
      .board = board.name,
      .arch = board.arch,
      .simulator = table.text("simulator", ""),
      .virtual_board = virtual_board_of(table),
      .qemu = table.list("qemu"),
      .package = table.text("package", ""),
      .icount_shift = static_cast<int>(table.integer("icount_shift", 0)),
      .input_burst =
          static_cast<std::size_t>(std::max<std::int64_t>(table.integer("input_burst", 64), 1)),
      .starts_at_entry = table.at("start").one_of({"reset", "entry"}) == "entry",
      .redirected_vector_bytes =
          static_cast<std::uint32_t>(table.integer("redirected_vector_bytes", 0)),
      .clock_hz = static_cast<std::uint32_t>(settings.integer("clock_hz")),
      .ram_size = ram == board.regions.end() ? 0 : static_cast<std::uint32_t>(ram->size),
      .baud = static_cast<std::uint32_t>(settings.integer("baud")),
      .bench = plan,
  };
}

Pace usual_pace() { return isatty(STDOUT_FILENO) != 0 ? Pace::wall_clock : Pace::skip_idle_time; }

std::unique_ptr<Target> start_emulation(const Emulation& emulation, const image::Image& image,
                                        Pace pace) {
  if (!image.board.empty() && image.board != emulation.board) {
    throw Error("the image was built for {}, not for {}", image.board, emulation.board);
  }
  if (emulation.simulator.empty()) {
    auto target = std::make_unique<QemuTarget>(emulation, pace);
    target->load(image);
    return target;
  }
  return start_simulation(emulation, image, pace);
}

}  // namespace hinoki::runner
