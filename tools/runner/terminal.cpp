#include "runner/terminal.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "link/stream.h"
#include "support/signals.h"

namespace hinoki::runner {

Terminal::Terminal() {
  // Otherwise the signal would end us with the terminal still raw.
  survive_broken_pipes();
  termios modes{};
  if (tcgetattr(STDIN_FILENO, &modes) != 0) return;
  // A background job that touches its terminal is stopped.
  if (const pid_t foreground = tcgetpgrp(STDIN_FILENO); foreground > 0 && foreground != getpgrp()) {
    input_ended_ = true;
    return;
  }
  original_ = modes;
  cfmakeraw(&modes);
  modes.c_oflag = original_->c_oflag;
  tcsetattr(STDIN_FILENO, TCSANOW, &modes);
}

Terminal::~Terminal() {
  if (original_) tcsetattr(STDIN_FILENO, TCSANOW, &*original_);
}

Console Terminal::console() {
  return {write_standard_output, [this] { return read_input(); },
          [](std::string_view text) { fmt::print(stderr, "{}", text); }};
}

std::optional<std::string> Terminal::read_input() {
  constexpr char quit_key = ']' & 0x1f;
  if (input_ended_) return std::nullopt;
  if (!link::wait_readable({STDIN_FILENO}, {})) return "";
  std::array<char, 65536> block{};
  const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
  input_ended_ = count == 0 || (count < 0 && errno != EAGAIN);
  std::string bytes(block.data(), std::max<ssize_t>(count, 0));
  if (is_interactive() && bytes.find(quit_key) != std::string::npos) throw Exit(0);
  return bytes;
}

void write_standard_output(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() &&
      std::fflush(stdout) == 0) {
    return;
  }
  if (errno == EPIPE) throw Exit(128 + SIGPIPE);
  throw Error("cannot write the console's output: {}", std::strerror(errno));
}

}  // namespace hinoki::runner
