#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/files.h"

namespace hinoki {

/// Where a child's standard stream leads.
enum class Stream : std::uint8_t {
  inherit,
  null,
  pipe,
  our_errors,      ///< our standard error
  same_as_output,  ///< for `errors` only
};

/// Who gets a Ctrl-C from the terminal.
enum class OnInterrupt : std::uint8_t {
  stop_both,
  child_handles,  ///< an interactive child, such as GDB: we ignore Ctrl-C while it runs
  shield_child,   ///< a server: it has its own process group, so must not read the terminal
};

struct Launch {
  fs::path directory{};
  std::vector<std::string> environment{};  ///< NAME=VALUE, added to ours
  Stream input = Stream::null;
  Stream output = Stream::inherit;
  Stream errors = Stream::inherit;
  OnInterrupt on_interrupt = OnInterrupt::stop_both;
};

/// A child process, started without a shell. It is stopped on destruction, and also when we are
/// interrupted or killed or the thread that started it ends. Exit statuses are a shell's: 128 + N
/// after signal N.
class Process {
 public:
  explicit Process(const std::vector<std::string>& command, const Launch& launch = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }

  /// Our ends of the streams that are pipes, else -1. The Process closes them.
  [[nodiscard]] int input() const { return input_; }
  [[nodiscard]] int output() const { return output_; }
  [[nodiscard]] int errors() const { return errors_; }
  void close_input();

  int wait();
  /// The exit status, or nothing while it runs.
  std::optional<int> poll();
  /// Asks it to end, kills it if it will not, and waits.
  void stop();

 private:
  void ended(int wait_status);
  void close_pipes();

  pid_t id_ = -1;
  int input_ = -1;
  int output_ = -1;
  int errors_ = -1;
  bool handles_interrupts_;
  std::optional<int> status_;
};

/// Runs a command to its end and returns its exit status.
int run_process(const std::vector<std::string>& command, const Launch& launch = {});

struct Captured {
  int status = 0;
  std::string output;
  std::string errors;
};

/// Runs a command and collects those of its two output streams that `launch` leaves inherited.
Captured capture(const std::vector<std::string>& command, Launch launch = {});

/// Searches PATH.
std::optional<fs::path> find_program(const std::string& name);

/// Installs those of the Debian packages that are missing, saying so.
void install_packages(const std::vector<std::string>& packages);

/// These two are safe in a signal handler.
bool has_interactive_child();
void stop_all_children();

}  // namespace hinoki
