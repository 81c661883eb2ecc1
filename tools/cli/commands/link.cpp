// A step of the build, through which Ninja calls the linker.
#include "unwind/link.h"

#include "cli/command.h"

namespace hinoki::cli::link_command {

int run(const Arguments& arguments) {
  return unwind::link_with_table(arguments.list("--"), arguments.text("PROGRAM"),
                                 arguments.has("--exact"));
}

Command describe() {
  return {
      .name = "link",
      .summary = "",
      .options = {{.names = "PROGRAM", .value = "", .help = "what it makes", .required = true},
                  {.names = "--exact", .value = "", .help = "leave no spare room after the table"}},
      .rest = "the command that links it",
      .run = run,
  };
}

const Registration registration(describe);

}  // namespace hinoki::cli::link_command
