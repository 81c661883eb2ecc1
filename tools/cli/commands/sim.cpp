#include "cli/app_options.h"
#include "cli/emulation_options.h"
#include "gdb/session.h"
#include "runner/runner.h"
#include "virtual_board/stand_alone.h"

namespace hinoki::cli::sim_command {

project::Board board_for(const Arguments& arguments) {
  std::string name = arguments.text("--board");
  const std::string file = arguments.text("IMAGE");
  if (name.empty() && !file.empty() && image::is_elf(file)) name = image::ElfFile(file).board();
  if (name.empty()) throw UsageError("name the board with --board");
  return project::find_board(name, ".");
}

int run(const Arguments& arguments) {
  const runner::Timeout timeout = arguments.seconds("--timeout");
  const project::Board board = board_for(arguments);
  const project::Settings settings(board, "debug");
  runner::Emulation emulation = emulation_for(arguments, board, settings);
  if (arguments.has("--parts")) {
    const project::Selection app{.folder = arguments.text("--parts")};
    if (!fs::exists(app.folder / "hinoki.toml")) {
      throw UsageError("--parts takes a folder with a hinoki.toml");
    }
    wire_parts(emulation, app, board, Memories::kept);
  }
  emulation.clock_hz =
      arguments.integer("--clock", 1'000'000, 200'000'000).value_or(emulation.clock_hz);
  emulation.baud = arguments.integer("--baud", 0, 1'000'000).value_or(emulation.baud);
  if (!arguments.has("IMAGE")) {
    for (const char* const flag : {"--listen", "--for"}) {
      if (arguments.has(flag)) throw UsageError("{} needs an IMAGE", flag);
    }
    const bool boot = arguments.text("--switches", "boot") == "boot";
    flash::Target target = flash::read_target(board, settings);
    if (arguments.has("--baud") && emulation.baud != 0) target.monitor_baud = emulation.baud;
    return virtual_board::serve_virtual_board(
        target, emulation,
        {.flash_file = arguments.text("--flash-file"),
         .switches = boot ? virtual_board::Switches::boot : virtual_board::Switches::run},
        timeout);
  }
  if (arguments.has("--flash-file") || arguments.has("--switches")) {
    throw UsageError("--flash-file and --switches are for a board with no IMAGE");
  }
  if (const auto port = arguments.integer("--listen", 0, 65535)) {
    return gdb::simulate_for_gdb(emulation, arguments.text("IMAGE"), *port, timeout);
  }
  return runner::run_on_terminal(emulation, arguments.text("IMAGE"), timeout);
}

Command describe() {
  return {
      .name = "sim",
      .summary = "Start a virtual board, for any ELF or S-record file",
      .example = "hinoki sim --board aki-h8-3069f firmware.mot",
      .options =
          Options{
              {"IMAGE", "", "The program to run; without one, the board waits for `flash`"},
              board_option(),
              {"--clock", "HZ", "The simulated board's clock, if it is not the stock one"},
              {"--baud", "RATE",
               "The rate of the simulator's terminal, and of a monitor; 0 follows any"},
              {"--listen", "PORT", "Wait for GDB on this TCP port, before the first instruction"},
              {"--flash-file", "FILE", "Keep the board's flash in this file"},
              {.names = "--switches",
               .value = "MODE",
               .help = "boot (the default) starts the board's loader, run what is in its flash",
               .choices = {"boot", "run"}},
              {"--timeout", "SECONDS", "Exit with 124 if the program runs for longer"},
              {"--parts", "DIR", "Wire up the parts that DIR/hinoki.toml names"}} +
          duration_option() + emulation_options(),
      .run = run,
  };
}

const Registration registration(describe);

}  // namespace hinoki::cli::sim_command
