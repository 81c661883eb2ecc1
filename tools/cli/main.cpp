#include <cerrno>
#include <cstdio>
#include <cstring>

#include "cli/help.h"
#include "cli/parser.h"
#include "support/error.h"
#include "support/signals.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::cli {
namespace {

Command find_command(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : all_commands()) {
    if (command.name == name) return command;
    if (!command.summary.empty()) names.push_back(command.name);
  }
  throw UsageError("{}", unknown_name("command", name, names));
}

int dispatch_command(const std::vector<std::string>& words) {
  if (words.empty() || words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    words.size() > 1 ? print_help(find_command(words[1])) : print_overview();
    return 0;
  }
  if (words[0] == "--version") {
    fmt::print("hinoki {}\n", version());
    return 0;
  }
  const Command command = find_command(words[0]);
  const Arguments arguments = parse(command, {words.begin() + 1, words.end()});
  if (arguments.has("--help")) {
    print_help(command);
    return 0;
  }
  if (arguments.has("--quiet")) set_verbosity(Verbosity::quiet);
  if (arguments.has("--verbose")) set_verbosity(Verbosity::verbose);
  return command.run(arguments);
}

// An earlier flush may have failed unseen, and left only the stream's mark.
void finish_output() {
  if (std::fflush(stdout) != 0) throw Error("cannot write the output: {}", std::strerror(errno));
  if (std::ferror(stdout) != 0) throw Error("cannot write all of the output: is the disk full?");
}

}  // namespace
}  // namespace hinoki::cli

int main(int count, char** words) {
  try {
    hinoki::handle_signals();
    const int status = hinoki::cli::dispatch_command({words + 1, words + count});
    hinoki::cli::finish_output();
    return status;
  } catch (const hinoki::Exit& exit) {
    return exit.status();
  } catch (const hinoki::Interrupted& interruption) {
    return interruption.exit_status();
  } catch (const hinoki::UsageError& error) {
    hinoki::print_error(error.what());
    return 2;
  } catch (const hinoki::SourceError& error) {
    hinoki::print_error(error.what(), error.where());
  } catch (const std::exception& error) {
    hinoki::print_error(error.what());
  }
  return 1;
}
