#include "cli/app_options.h"
#include "project/toolchain_archive.h"
#include "project/toolchain_variants.h"
#include "support/status.h"

namespace hinoki::cli::toolchain_command {
namespace {

using Boards = std::vector<project::Board>;

void list(const Boards& boards) {
  for (const project::Board& board : project::with_each_variant(boards)) {
    const project::Toolchain toolchain = project::locate_toolchain(board);
    fmt::print("{:<14} {:<18} {}\n", board.name, project::toolchain_name(board),
               toolchain.built ? toolchain.prefix + "gcc" : "not built");
  }
}

void make_ready(const Boards& boards, bool with_gdb, bool prove) {
  for (const project::Board& board : boards) {
    const project::Toolchain toolchain = project::require_toolchain(board);
    if (prove) project::prove_toolchain(board, toolchain);
    if (with_gdb) project::require_gdb(board);
    status("Ready", fmt::format("{} for {}", project::toolchain_name(board), board.name));
  }
}

int run(const Arguments& arguments) {
  const bool chose = arguments.has("--board") || arguments.has("--all");
  const std::string action = arguments.text("ACTION", chose ? "build" : "list");
  if (arguments.has("ARCHIVE") != (action == "export" || action == "import")) {
    throw UsageError("'{}' takes {} archive; a board is chosen with --board", action,
                     arguments.has("ARCHIVE") ? "no" : "the name of an");
  }
  const bool builds = action == "build" || action == "check";
  const bool one_board = arguments.has("--board") || (builds && !arguments.has("--all"));
  const Boards boards =
      one_board ? Boards{project::chosen_board(selected_app(arguments))} : project::all_boards();

  if (builds) {
    make_ready(project::with_each_variant(boards), arguments.has("--gdb"), action == "check");
  } else if (action == "export") {
    project::export_toolchains(boards, arguments.text("ARCHIVE"));
  } else if (action == "import") {
    make_ready(project::import_toolchains(arguments.text("ARCHIVE")), false, false);
  } else {
    list(boards);
  }
  return 0;
}

Command describe() {
  return {.name = "toolchain",
          .summary = "List, build, check, export or import the cross compilers",
          .example =
              "hinoki toolchain build --board ms7727cp01\n"
              "hinoki toolchain export toolchains.tar.gz",
          .options = {{.names = "ACTION",
                       .value = "",
                       .help = "list, build, check, export or import",
                       .choices = {"list", "build", "check", "export", "import"}},
                      {"ARCHIVE", "", "The file to export to or import from"},
                      board_option(),
                      {"--all", "", "Every board"},
                      {"--gdb", "", "Build or install the debugger too"}},
          .run = run};
}

const Registration registration(describe);

}  // namespace
}  // namespace hinoki::cli::toolchain_command
