#include "cli/app_options.h"

#include "stack/report.h"

namespace hinoki::cli {

Option board_option() {
  return {"-b,--board", "BOARD", "A board's name, or the path of its folder"};
}

Options app_options() {
  return {{"DIR", "", "The app's folder (default: the current one)"},
          board_option(),
          {"--profile", "PROFILE", "debug (the default), release or size"},
          {"-D,--define", "NAME[=VALUE]", "Define a macro; may repeat"},
          {"--set", "KEY=VALUE", "Override a setting or a key of hinoki.toml; may repeat"},
          {"--build-dir", "FOLDER", "Build in FOLDER/BOARD instead of DIR/build/BOARD"},
          {"-j,--jobs", "COUNT", "How many compilers may run at once"}};
}

project::Selection selected_app(const Arguments& arguments) {
  project::Selection selection{arguments.text("DIR", "."), arguments.text("--board"),
                               arguments.text("--build-dir"), arguments.list("--set"),
                               arguments.list("--define")};
  if (arguments.has("--profile")) {
    selection.assignments.push_back("profile=" + arguments.text("--profile"));
  }
  return selection;
}

builder::Result build_app(const Arguments& arguments, const project::Words& assignments,
                          StackVerdict verdict, builder::Extra extra) {
  project::Selection selection = selected_app(arguments);
  selection.assignments.insert(selection.assignments.end(), assignments.begin(), assignments.end());
  builder::Result built =
      builder::build(selection, arguments.integer("--jobs", 1, 1024).value_or(0), extra);
  if (verdict == StackVerdict::as_set && built.settings.flag("require_stack_bounds")) {
    stack::require_fit(stack::analyse(built));
  }
  return built;
}

}  // namespace hinoki::cli
