// What SIGINT, SIGTERM, SIGHUP and SIGPIPE do to a command. There is one handler:
//   1. While an interactive child runs, Ctrl-C is the child's, and is only noted.
//   2. After unwind_on_signals(), the signal becomes an exception, so that destructors run.
//   3. Otherwise it stops every child, puts the terminal back, and exits with 128 + the signal.
#pragma once

#include <exception>

namespace hinoki {

/// Not an Error, so that nothing takes it for a failure to retry.
class Interrupted : public std::exception {
 public:
  explicit Interrupted(int signal) : signal_(signal) {}
  const char* what() const noexcept override { return "interrupted"; }
  int exit_status() const { return 128 + signal_; }

 private:
  int signal_;
};

/// Installs the handler, and remembers the terminal's modes.
void handle_signals();

/// From now on a signal makes the calling thread's next wait on a stream throw Interrupted, once
/// for each signal; other threads are not disturbed. Implies survive_broken_pipes().
void unwind_on_signals();
/// For long stretches of work that wait on no stream.
void throw_if_interrupted();

/// From now on a write that nobody reads fails with EPIPE, and does not end the command.
void survive_broken_pipes();

/// Whether Ctrl-C has been noted since the last call.
bool take_noted_interrupt();

}  // namespace hinoki
