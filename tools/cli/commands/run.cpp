#include "cli/app_options.h"
#include "cli/emulation_options.h"
#include "runner/runner.h"

namespace hinoki::cli::run_command {

int run(const Arguments& arguments) {
  const runner::Timeout timeout = arguments.seconds("--timeout");
  const builder::Result built = build_app(arguments);
  return runner::run_on_terminal(emulation_for(arguments, built), built.elf, timeout);
}

Command describe() {
  return {
      .name = "run",
      .summary = "Build an app and run it without hardware",
      .example = "hinoki run demo --board ms7727cp01 --timeout 10",
      .options = app_options() + duration_option() + emulation_options() +
                 Options{{"--timeout", "SECONDS", "Exit with 124 if the program runs for longer"}},
      .run = run,
  };
}

const Registration registration(describe);

}  // namespace hinoki::cli::run_command
