#include <algorithm>

#include "cli/app_options.h"
#include "cli/emulation_options.h"
#include "stack/measure.h"
#include "stack/report.h"
#include "support/status.h"

namespace hinoki::cli::stack_command {
namespace {

int run(const Arguments& arguments) {
  const runner::Timeout timeout = arguments.seconds("--timeout");
  if (timeout && !arguments.has("--measure")) throw UsageError("--timeout is for --measure");
  if (arguments.has("--functions") && !arguments.has("--json"))
    throw UsageError("--functions is for --json");
  // This command gives its own verdict, so the build need not.
  const builder::Result built =
      build_app(arguments, {}, StackVerdict::skip, builder::Extra::relocations);
  stack::Analysis analysis = stack::analyse(
      built, arguments.has("--functions") ? stack::Detail::functions : stack::Detail::stacks);
  if (arguments.has("--measure")) {
    runner::Emulation emulation = runner::emulation_of(built.board, built.settings);
    wire_parts(emulation, selected_app(arguments), built.board, Memories::fresh);
    stack::measure(built, emulation, timeout.value_or(10), analysis);
  }
  fmt::print("{}", arguments.has("--json") ? stack::to_json(analysis)
                                           : stack::to_text(analysis, arguments.has("--paths")));
  for (const std::string& text : analysis.contradictions) print_error(text);
  if (!analysis.contradictions.empty()) return 1;
  const auto is_short = [](const stack::Verdict& each) { return each.is_short(); };
  return std::any_of(analysis.stacks.begin(), analysis.stacks.end(), is_short) ? 1 : 0;
}

Command describe() {
  return {
      .name = "stack",
      .summary = "Work out the most stack that each task and the handlers can use",
      .example = "hinoki stack demo --paths",
      .options =
          app_options() +
          Options{{"--paths", "", "Show every stack's deepest path"},
                  {"--measure", "", "Also run the app without hardware, and show what it used"},
                  {"--timeout", "SECONDS", "End that run after so long (default: 10)"},
                  {"--functions", "", "With --json, add each function's frame, bound and callees"},
                  {"--json", "", "Print one JSON object a line"}},
      .run = run};
}

const Registration registration(describe);

}  // namespace
}  // namespace hinoki::cli::stack_command
