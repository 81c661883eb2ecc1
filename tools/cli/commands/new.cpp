#include "cli/app_options.h"
#include "project/new_app.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::cli::new_command {
namespace {

int run(const Arguments& arguments) {
  const fs::path folder = arguments.text("DIR");
  const std::string name = arguments.text("--template", "hello");
  const std::string board = arguments.text(
      "--board", project::board_from_environment().value_or(project::usual_board_of(name)));
  project::create_app(folder, name, board);
  status("Created", fmt::format("{} for {}, from template {}", display_path(folder), board, name));
  project::Words next{project::launcher_command(), "run", display_path(folder)};
  if (name == "web") next.insert(next.end(), {"--forward", "8080:80"});
  status("Next", shell_command(next));
  return 0;
}

Command describe() {
  return {.name = "new",
          .summary = "Create an app from a template",
          .example = "hinoki new demo --template c --board ms7727cp01",
          .options = {{.names = "DIR",
                       .value = "",
                       .help = "The folder to create or fill",
                       .required = true},
                      {"-t,--template", "TEMPLATE",
                       join(project::template_names(), ", ") + " (default: hello)"},
                      board_option()},
          .run = run};
}

const Registration registration(describe);

}  // namespace
}  // namespace hinoki::cli::new_command
