#include "virtual_board/stand_alone.h"

#include <unistd.h>

#include <array>

#include "support/signals.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::virtual_board {
namespace {

// Standard input as words. Its end is no reason to stop: the board may run in the background.
class TypedWords {
 public:
  std::vector<std::string> next(link::Duration timeout) {
    // Reading a terminal from the background would suspend the board.
    const bool ours = isatty(STDIN_FILENO) == 0 || tcgetpgrp(STDIN_FILENO) == getpgrp();
    if (!link::wait_readable({ours && !ended_ ? STDIN_FILENO : -1}, timeout)) return {};
    std::array<char, 256> bytes{};
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    ended_ = count <= 0;
    std::vector<std::string> words;
    for (const char each : ended_ ? "\n" : std::string_view(bytes.data(), count)) {
      if (std::isspace(static_cast<unsigned char>(each)) == 0) {
        word_ += each;
      } else if (!word_.empty()) {
        words.push_back(std::exchange(word_, {}));
      }
    }
    return words;
  }

 private:
  std::string word_;
  bool ended_ = false;
};

void introduce(const Target& target, const VirtualBoard& board) {
  const bool serial = target.serial != SerialLoader::none;
  runner::write_standard_output(fmt::format("port {}\n", board.port()));
  if (!board.adapter().empty()) {
    runner::write_standard_output(fmt::format("adapter {}\n", board.adapter()));
  }
  status("Serving", fmt::format("a virtual {}; load it with", target.board));
  status("", fmt::format("  hinoki flash --board {} {}", target.board,
                         serial ? "--port " + board.port() : "--adapter " + board.adapter()));
  status("", serial ? "Type run or boot to set its switches and reset it, or reset, or quit"
                    : "Type reset or quit");
}

}  // namespace

int serve_virtual_board(const Target& target, const runner::Emulation& emulation,
                        const VirtualOptions& options, runner::Timeout timeout) {
  unwind_on_signals();
  VirtualBoard board(target, emulation, options);
  introduce(target, board);
  Switches switches = options.switches;
  TypedWords input;
  const auto start = link::Clock::now();
  while (!timeout || link::Clock::now() - start < std::chrono::duration<double>(*timeout)) {
    if (const auto problem = board.problem()) print_warning("the board has stopped: " + *problem);
    for (const std::string& word : input.next(std::chrono::milliseconds(100))) {
      if (word == "quit") return 0;
      if (word != "boot" && word != "run" && word != "reset") {
        print_error(unknown_name("word", word, {"boot", "run", "reset", "quit"}));
        continue;
      }
      if (word != "reset") switches = word == "boot" ? Switches::boot : Switches::run;
      board.reset(switches);
      runner::write_standard_output("reset\n");
    }
  }
  return 124;
}

}  // namespace hinoki::virtual_board
