#include "builder/ninja.h"

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "builder/absent.h"
#include "builder/paths.h"
#include "support/status.h"

namespace hinoki::builder {
namespace {

constexpr std::string_view step_mark = "hinoki-step ";

long usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

class NinjaOutput {
 public:
  void take(std::string_view line) {
    if (std::exchange(command_follows_, false)) return;
    if (!line.starts_with(step_mark)) outcome_.messages += fmt::format("{}\n", line);
    if (line.starts_with(step_mark)) {
      outcome_.did_work = true;
      line.remove_prefix(step_mark.size());
      verbosity() == Verbosity::verbose ? detail(line) : progress("Building", line);
    } else if (line.starts_with("FAILED: ")) {
      command_follows_ = true;
      outcome_.link_failed = line.starts_with("FAILED: app.elf");
    } else if (line.starts_with("ninja: no work") ||
               line.starts_with("ninja: build stopped: subcommand")) {
      return;
    } else if (outcome_.link_failed) {
      outcome_.link_messages += fmt::format("{}\n{}", line, absent_.note_for(line));
    } else {
      end_progress();
      fmt::print(stderr, "{}\n{}", line, absent_.note_for(line));
    }
  }

  NinjaOutcome finish(int exit_status) {
    end_progress();
    outcome_.succeeded = exit_status == 0;
    return outcome_;
  }

 private:
  NinjaOutcome outcome_;
  AbsentNames absent_;
  bool command_follows_ = false;
};

// The dependency files are kept for Inputs.
Words ninja_command(const Words& arguments) {
  if (!find_program("ninja")) install_packages({"ninja-build"});
  return Words{"ninja", "-d", "keepdepfile"} + arguments;
}

// Include paths from the environment would make the image depend on more than its inputs.
Words ninja_environment() {
  return {"LC_MESSAGES=C", "LANGUAGE=C", "CPATH=", "C_INCLUDE_PATH=", "CPLUS_INCLUDE_PATH="};
}

}  // namespace

Captured ask_ninja(const fs::path& folder, const Words& arguments) {
  return capture(
      ninja_command(arguments),
      {.directory = folder, .environment = ninja_environment(), .errors = Stream::same_as_output});
}

NinjaOutcome run_ninja(const fs::path& folder, const std::string& target, long jobs) {
  Words arguments{fmt::format("-j{}", jobs > 0 ? jobs : usable_cores() + 1), target};
  if (verbosity() == Verbosity::verbose) arguments.emplace_back("-v");
  Process ninja(
      ninja_command(arguments),
      {.directory = folder,
       .environment = ninja_environment() + Words{fmt::format("NINJA_STATUS={}[%f/%t] ", step_mark),
                                                  fmt::format("CLICOLOR_FORCE={:d}", use_colour())},
       .output = Stream::pipe,
       .errors = Stream::same_as_output});
  NinjaOutput output;
  std::string line;
  std::array<char, 4096> block{};
  for (ssize_t count = 0; (count = read(ninja.output(), block.data(), block.size())) > 0;) {
    for (const char letter : std::string_view(block.data(), count)) {
      letter == '\n' ? output.take(std::exchange(line, "")) : line.push_back(letter);
    }
  }
  return output.finish(ninja.wait());
}

}  // namespace hinoki::builder
