#include "cli/app_options.h"
#include "cli/emulation_options.h"
#include "gdb/session.h"

namespace hinoki::cli::debug_command {

gdb::Route route_for(const Arguments& arguments, const project::Selection& selection) {
  const auto exclude = [&](const char* flag, std::initializer_list<const char*> others) {
    for (const char* const other : others) {
      if (arguments.has(flag) && arguments.has(other)) {
        throw UsageError("{} does not go with {}", flag, other);
      }
    }
  };
  exclude("--virtual", {"--simulator", "--port", "--adapter", "--install-monitor"});
  exclude("--simulator", {"--port", "--adapter", "--install-monitor"});
  exclude("--virtual", {"--for"});
  if (arguments.has("--listen") && !arguments.list("--").empty()) {
    throw UsageError("--listen starts no GDB, so there is none to take arguments");
  }
  if (arguments.has("--virtual")) return {gdb::Route::Board::virtual_board};
  if (arguments.has("--simulator")) return {gdb::Route::Board::simulator};
  refuse_emulation_options(arguments, "--simulator or --virtual");
  return {gdb::Route::Board::real,
          arguments.text("--port", project::link_default(selection, "port")),
          arguments.text("--adapter", project::link_default(selection, "adapter")),
          arguments.has("--install-monitor")};
}

int run(const Arguments& arguments) {
  project::Selection selection = selected_app(arguments);
  const project::Board board = project::chosen_board(selection);
  gdb::Route route = route_for(arguments, selection);
  const bool through_stub = gdb::uses_stub(board, route);
  if (through_stub && route.board == gdb::Route::Board::real && route.port.empty()) {
    throw UsageError("name the board's serial port with --port, or try --virtual");
  }
  std::optional<link::Listener> listener;
  if (const auto port = arguments.integer("--listen", 0, 65535)) listener.emplace(*port);

  // A program for the stub cannot run by itself, so it must not replace the one that `flash` takes.
  selection.board = board.folder.string();
  selection.build_root = project::build_root(selection) / "debug";
  if (through_stub) {
    for (const std::string& assignment : board.table.list("debug.settings")) {
      selection.assignments.push_back(assignment);
    }
  }
  const builder::Result program =
      builder::build(selection, arguments.integer("--jobs", 1, 1024).value_or(0));
  const fs::path debugger = project::require_gdb(board);
  gdb::write_session_files(program, debugger, through_stub);

  if (route.board != gdb::Route::Board::real) route.emulation = emulation_for(arguments, program);
  gdb::Attachment attachment(program, route);
  if (!listener) return gdb::run_gdb(program, attachment, debugger, arguments.list("--"));
  gdb::await_gdb(program, attachment, *listener);
  return 0;
}

Command describe() {
  return {
      .name = "debug",
      .summary = "Build an app, load it and attach GDB",
      .example = "hinoki debug demo --board ms7727cp01 --virtual -- -ex 'break main_task'",
      .options =
          app_options() + duration_option() + emulation_options() +
          Options{
              {"-p,--port", "DEVICE", "The board's serial port"},
              {"--adapter", "ADAPTER", "An OpenOCD interface, a .cfg file or buspirate:DEVICE"},
              {"--install-monitor", "", "Install the GDB monitor, even if that erases the flash"},
              {"--virtual", "", "Debug a virtual board, through the same path as a real one"},
              {"--simulator", "", "Debug in the simulator or QEMU directly, with watchpoints"},
              {"--listen", "PORT", "Start no GDB, but wait for one on this TCP port"}},
      .rest = "Arguments for GDB",
      .run = run,
  };
}

const Registration registration(describe);

}  // namespace hinoki::cli::debug_command
