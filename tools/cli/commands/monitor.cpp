#include "runner/monitor.h"

#include "cli/app_options.h"

namespace hinoki::cli::monitor_command {

int run(const Arguments& arguments) {
  const runner::Timeout timeout = arguments.seconds("--timeout");
  project::Selection selection = selected_app(arguments);
  fs::path elf;
  if (fs::is_regular_file(selection.folder)) {
    elf = std::exchange(selection.folder, ".");
    if (selection.board.empty()) selection.board = image::ElfFile(elf).board();
  }
  const std::string port = arguments.text("--port", project::link_default(selection, "port"));
  if (port.empty()) throw UsageError("name the board's serial port with --port");

  // Nothing is built: a backtrace must come from the image that the board was given.
  const project::Board board = project::chosen_board(selection);
  project::Settings settings(board, "debug");
  if (elf.empty()) {
    elf = project::build_root(selection) / board.name / "app.elf";
    if (exists(elf) || exists(selection.folder / "hinoki.toml")) {
      settings = project::load_app(selection).settings;
    }
  }
  const auto baud = static_cast<unsigned>(
      arguments.integer("--baud", 300, 1'000'000).value_or(settings.integer("baud")));
  link::SerialPort serial(port, baud);
  return runner::monitor_console(serial, baud, elf, timeout);
}

Command describe() {
  return {
      .name = "monitor",
      .summary = "Show a board's console, and turn its crash reports into backtraces",
      .example = "hinoki monitor demo --port /dev/ttyUSB0",
      .options = {{"DIR", "", "The app's folder (default: the current one), or its ELF file"},
                  board_option(),
                  {"-p,--port", "DEVICE", "The board's serial port"},
                  {"--baud", "RATE", "The line's rate, if it is not the app's baud setting"},
                  {"--build-dir", "FOLDER", "The app was built in FOLDER/BOARD"},
                  {"--timeout", "SECONDS", "Exit with 124 after this time"}},
      .run = run,
  };
}

const Registration registration(describe);

}  // namespace hinoki::cli::monitor_command
