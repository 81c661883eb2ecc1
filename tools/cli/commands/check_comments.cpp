// A step of the build, which Ninja calls after compiling each of the application's files.
#include "cli/command.h"
#include "configurator/configurator.h"

namespace hinoki::cli::check_comments_command {

int run(const Arguments& arguments) {
  return configurator::check_comments(arguments.text("DEPFILE"), arguments.text("SKIPPED")) ? 0 : 1;
}

Command describe() {
  return {
      .name = "check-comments",
      .summary = "",
      .options =
          {{.names = "DEPFILE", .value = "", .help = "lists the files", .required = true},
           {.names = "SKIPPED", .value = "", .help = "a folder not to read", .required = true}},
      .run = run,
  };
}

const Registration registration(describe);

}  // namespace hinoki::cli::check_comments_command
