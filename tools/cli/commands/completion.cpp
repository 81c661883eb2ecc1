#include "cli/command.h"
#include "project/board.h"
#include "project/new_app.h"
#include "support/text.h"

namespace hinoki::cli::completion_command {
namespace {

// Each script asks `hinoki completion --words`, and offers file names where that has no answer.
constexpr const char* bash_script = R"sh(_hinoki() {
  mapfile -t COMPREPLY < <("${COMP_WORDS[0]/#\~/$HOME}" completion --words -- \
    "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _hinoki hinoki
)sh";

constexpr const char* zsh_script = R"sh(#compdef hinoki
_hinoki() {
  local -a found
  found=(${(f)"$(hinoki completion --words -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _hinoki ]]; then _hinoki; else compdef _hinoki hinoki; fi
)sh";

using Words = std::vector<std::string>;

Words values_for(const std::string& kind) {
  if (kind == "TEMPLATE") return project::template_names();
  if (kind == "PROFILE") return project::profile_names();
  Words boards;
  if (kind != "BOARD") return boards;
  for (const project::Board& board : project::all_boards(".")) boards.push_back(board.name);
  return boards;
}

Words candidates_in(const Command& command, const Words& typed) {
  const std::string& previous = typed[typed.size() - 2];
  Words candidates;
  for (const Option& option : command.options) {
    if (option.positional()) continue;
    for (const std::string& name : split(option.names, ',')) {
      if (name == previous && !option.value.empty()) {
        return option.choices.empty() ? values_for(option.value) : option.choices;
      }
    }
    candidates.push_back(option.key());
  }
  candidates.emplace_back("--help");
  if (typed.back().starts_with('-')) return candidates;
  return typed.size() == 2 && !command.options.empty() ? command.options.front().choices : Words();
}

Words candidates_for(const Words& typed) {
  Words names{"--help", "--version"};
  for (const Command& command : all_commands()) {
    if (typed.size() > 1 && command.name == typed.front()) return candidates_in(command, typed);
    if (!command.summary.empty()) names.push_back(command.name);
  }
  return typed.size() > 1 ? Words() : names;
}

int run(const Arguments& arguments) {
  if (arguments.has("--words")) {
    const Words typed = arguments.has("--") ? arguments.list("--") : Words{""};
    for (const std::string& candidate : candidates_for(typed)) {
      if (candidate.starts_with(typed.back())) fmt::print("{}\n", candidate);
    }
  } else {
    fmt::print("{}", arguments.text("SHELL", "bash") == "bash" ? bash_script : zsh_script);
  }
  return 0;
}

Command describe() {
  return {
      .name = "completion",
      .summary = "Print a script that completes commands in the shell",
      .example = "source <(hinoki completion bash)",
      .options = {{.names = "SHELL",
                   .value = "",
                   .help = "bash (the default) or zsh",
                   .choices = {"bash", "zsh"}},
                  {"--words", "", "Print what may complete the last word; the script calls this"}},
      .rest = "The words typed so far",
      .run = run};
}

const Registration registration(describe);

}  // namespace
}  // namespace hinoki::cli::completion_command
