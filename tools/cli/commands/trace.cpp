#include <algorithm>
#include <cmath>

#include "cli/app_options.h"
#include "cli/emulation_options.h"
#include "runner/runner.h"
#include "support/status.h"
#include "trace/export.h"

namespace hinoki::cli::trace_command {
namespace {

/// Runs the app until it has printed a trace, and passes the rest of its output on.
std::string record(const Arguments& arguments, fs::path& stem) {
  project::Selection selection = selected_app(arguments);
  // Apart from the ordinary build, which would otherwise be made anew each time.
  selection.build_root = project::build_root(selection) / "trace";
  selection.assignments.emplace_back("trace=true");
  std::optional<long> duration = arguments.integer("--duration", 1, 4'000'000);
  if (const auto seconds = arguments.seconds("--for")) {
    if (duration) throw UsageError("--for does not go with --duration");
    duration = std::clamp(std::lround(*seconds * 1000), 1L, 4'000'000L);
  }
  if (duration) {
    selection.assignments.push_back(fmt::format("trace_duration={}", *duration));
  }
  const builder::Result built =
      builder::build(selection, arguments.integer("--jobs", 1, 1024).value_or(0));
  if (stem.empty()) stem = built.folder / "trace";

  runner::Emulation emulation = emulation_for(arguments, built);
  // The program itself ends the recording, and needs more time to print it.
  emulation.bench.duration.reset();

  struct Complete {};
  std::string log;
  std::size_t shown = 0;
  runner::Terminal terminal;
  runner::Console console = terminal.console();
  console.output = [&](std::string_view bytes) {
    log += bytes;
    for (std::size_t end = 0; (end = log.find('\n', shown)) != std::string::npos; shown = end + 1) {
      const std::string_view line = std::string_view(log).substr(shown, end + 1 - shown);
      if (line.starts_with("~~ end")) throw Complete{};
      if (!line.starts_with("~~ ")) fmt::print(stderr, "{}", line);
    }
  };
  try {
    const runner::Outcome outcome =
        runner::run(emulation, built.elf, console, arguments.seconds("--timeout").value_or(60));
    if (outcome.ending == runner::Outcome::Ending::timed_out) {
      throw Error("no trace was printed; give --duration for a program that does not end");
    }
  } catch (const Complete&) {
    return log;
  }
  throw Error("the program ended without printing a trace, which needs the kernel");
}

int run(const Arguments& arguments) {
  fs::path stem = arguments.text("--output");
  std::string source = arguments.text("--from");
  if (!source.empty()) refuse_emulation_options(arguments, "a run, so it does not go with --from");
  const std::string log = source.empty() ? record(arguments, stem) : read_file(source);
  if (stem.empty()) stem = "trace";
  if (source.empty()) {
    source = stem.string() + ".log";
    write_file(source, log);
  }
  const trace::Timeline timeline = trace::build_timeline(trace::parse_dump(log, source));
  write_file(stem.string() + ".json", trace::to_perfetto(timeline));
  write_file(stem.string() + ".svg", trace::to_svg(timeline));
  fmt::print("{}", trace::to_summary(timeline));
  status("Wrote", fmt::format("{0}.svg, and {0}.json for Perfetto", display_path(stem)));
  return 0;
}

Command describe() {
  return {.name = "trace",
          .summary = "Record an app's task switches, interrupts and calls, and draw the timeline",
          .example = "hinoki trace demo --duration 50",
          .options = app_options() + duration_option() + emulation_options() +
                     Options{{"--duration", "MS", "Record only this much of the program's time"},
                             {"--from", "FILE", "Read the trace from a saved console log instead"},
                             {"-o,--output", "STEM", "Write STEM.svg and STEM.json"},
                             {"--timeout", "SECONDS", "Give up after this time (default: 60)"}},
          .run = run};
}

const Registration registration(describe);

}  // namespace
}  // namespace hinoki::cli::trace_command
