#include "support/signals.h"

#include <termios.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <optional>

#include "support/process.h"

namespace hinoki {
namespace {

std::optional<termios> original_terminal;
std::atomic<bool> interrupt_noted = false;
std::atomic<bool> unwinds = false;
std::atomic<int> pending_signal = 0;
thread_local bool is_unwinding_thread = false;

void on_signal(int number) {
  if (number == SIGINT && has_interactive_child()) {
    interrupt_noted = true;
  } else if (unwinds) {
    pending_signal = number;
  } else {
    stop_all_children();
    if (original_terminal && tcgetpgrp(STDIN_FILENO) == getpgrp()) {
      tcsetattr(STDIN_FILENO, TCSANOW, &*original_terminal);
    }
    _exit(128 + number);
  }
}

}  // namespace

void handle_signals() {
  if (termios modes{}; tcgetattr(STDIN_FILENO, &modes) == 0) original_terminal = modes;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // nohup's choice stands.
    if (std::signal(number, on_signal) == SIG_IGN && number == SIGHUP) std::signal(number, SIG_IGN);
  }
}

void unwind_on_signals() {
  is_unwinding_thread = true;
  unwinds = true;
  survive_broken_pipes();
}

void throw_if_interrupted() {
  if (!is_unwinding_thread) return;
  if (const int number = pending_signal.exchange(0)) throw Interrupted(number);
}

void survive_broken_pipes() { std::signal(SIGPIPE, SIG_IGN); }

bool take_noted_interrupt() { return interrupt_noted.exchange(false); }

}  // namespace hinoki
