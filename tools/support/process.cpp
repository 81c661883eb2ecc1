#include "support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "support/error.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki {
namespace {

// A signal handler reads these, so they are fixed in size and free of locks.
std::array<std::atomic<pid_t>, 256> live_children;
std::atomic<int> interactive_children;

void swap_live_child(pid_t from, pid_t to) {
  for (auto& slot : live_children) {
    pid_t expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

// Safe in a signal handler. Returns the wait status.
int terminate_child(pid_t child) {
  constexpr int patience_ms = 10'000;
  constexpr int step_ms = 2;
  int wait_status = 0;
  kill(child, SIGTERM);
  for (int waited = 0; waited < patience_ms; waited += step_ms) {
    if (waitpid(child, &wait_status, WNOHANG) != 0) return wait_status;
    ::poll(nullptr, 0, step_ms);
  }
  kill(child, SIGKILL);
  waitpid(child, &wait_status, 0);
  return wait_status;
}

// Returns the descriptor that the child gets as stream `number`, and sets `ours` for a pipe.
int open_stream(Stream stream, int number, int& ours) {
  if (stream == Stream::null) return open("/dev/null", O_RDWR | O_CLOEXEC);
  if (stream == Stream::our_errors) return fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
  if (stream != Stream::pipe) return -1;
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error("no pipe: {}", std::strerror(errno));
  ours = ends[number == STDIN_FILENO ? 1 : 0];
  return ends[number == STDIN_FILENO ? 0 : 1];
}

void close_descriptor(int& descriptor) {
  if (descriptor >= 0) close(descriptor);
  descriptor = -1;
}

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& each : strings) pointers.push_back(const_cast<char*>(each.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& additions) {
  std::vector<std::string> all = additions;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    bool replaced = false;
    for (const std::string& addition : additions) replaced |= addition.starts_with(name);
    if (!replaced) all.emplace_back(*entry);
  }
  return all;
}

// Runs between fork and exec, so allocates nothing. Returns only on failure.
void become_child(char** arguments, char** environment, const Launch& launch,
                  const std::array<int, 3>& streams, pid_t parent) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) std::signal(number, SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent) return;
  if (launch.on_interrupt == OnInterrupt::shield_child) setpgid(0, 0);
  for (int number = 0; number < 3; ++number) {
    if (streams[number] >= 0) dup2(streams[number], number);
  }
  if (launch.errors == Stream::same_as_output) dup2(STDOUT_FILENO, STDERR_FILENO);
  if (launch.directory.empty() || chdir(launch.directory.c_str()) == 0) {
    execvpe(arguments[0], arguments, environment);
  }
}

}  // namespace

Process::Process(const std::vector<std::string>& command, const Launch& launch)
    : handles_interrupts_(launch.on_interrupt == OnInterrupt::child_handles) {
  detail(shell_command(command));
  std::fflush(stdout);
  const std::vector<std::string> environment = environment_with(launch.environment);
  std::vector<char*> argument_pointers = c_strings(command);
  std::vector<char*> environment_pointers = c_strings(environment);
  std::array streams{open_stream(launch.input, STDIN_FILENO, input_),
                     open_stream(launch.output, STDOUT_FILENO, output_),
                     open_stream(launch.errors, STDERR_FILENO, errors_)};
  // A successful exec closes this pipe; a failed one sends errno through it.
  int failure_reader = -1;
  int failure_writer = open_stream(Stream::pipe, STDOUT_FILENO, failure_reader);

  const pid_t parent = getpid();
  id_ = fork();
  if (id_ == 0) {
    become_child(argument_pointers.data(), environment_pointers.data(), launch, streams, parent);
    const int cause = errno;
    _exit(write(failure_writer, &cause, sizeof cause) < 0 ? 126 : 127);
  }
  int cause = id_ < 0 ? errno : 0;
  for (int& stream : streams) close_descriptor(stream);
  close_descriptor(failure_writer);
  if (read(failure_reader, &cause, sizeof cause) > 0) waitpid(id_, nullptr, 0);
  close_descriptor(failure_reader);
  if (cause != 0) {
    close_pipes();
    throw Error("cannot run {}: {}", command.front(), std::strerror(cause));
  }
  swap_live_child(0, id_);
  if (handles_interrupts_) ++interactive_children;
}

Process::~Process() {
  stop();
  close_pipes();
}

void Process::close_input() { close_descriptor(input_); }

void Process::close_pipes() {
  for (int* descriptor : {&input_, &output_, &errors_}) close_descriptor(*descriptor);
}

void Process::ended(int wait_status) {
  swap_live_child(id_, 0);
  if (handles_interrupts_) --interactive_children;
  status_ = WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

int Process::wait() {
  while (!status_) {
    int wait_status = 0;
    if (waitpid(id_, &wait_status, 0) == id_) {
      ended(wait_status);
    } else if (errno != EINTR) {
      throw Error("cannot wait for process {}: {}", id_, std::strerror(errno));
    }
  }
  return *status_;
}

std::optional<int> Process::poll() {
  int wait_status = 0;
  if (!status_ && waitpid(id_, &wait_status, WNOHANG) == id_) ended(wait_status);
  return status_;
}

void Process::stop() {
  if (!status_) ended(terminate_child(id_));
}

int run_process(const std::vector<std::string>& command, const Launch& launch) {
  return Process(command, launch).wait();
}

Captured capture(const std::vector<std::string>& command, Launch launch) {
  if (launch.output == Stream::inherit) launch.output = Stream::pipe;
  if (launch.errors == Stream::inherit) launch.errors = Stream::pipe;
  Process process(command, launch);
  Captured result;
  std::array<pollfd, 2> pipes{{{process.output(), POLLIN, 0}, {process.errors(), POLLIN, 0}}};
  std::array<char, 16384> block{};
  while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
    if (::poll(pipes.data(), pipes.size(), -1) < 0) continue;
    for (pollfd& pipe : pipes) {
      if (pipe.revents == 0) continue;
      const ssize_t count = read(pipe.fd, block.data(), block.size());
      if (count <= 0) {
        pipe.fd = -1;
      } else {
        (&pipe == pipes.data() ? result.output : result.errors).append(block.data(), count);
      }
    }
  }
  result.status = process.wait();
  return result;
}

std::optional<fs::path> find_program(const std::string& name) {
  const char* search_path = std::getenv("PATH");
  for (const std::string& folder : split(search_path != nullptr ? search_path : "", ':')) {
    const fs::path candidate = fs::path(folder) / name;
    if (access(candidate.c_str(), X_OK) == 0 && !fs::is_directory(candidate)) return candidate;
  }
  return std::nullopt;
}

void install_packages(const std::vector<std::string>& packages) {
  std::vector<std::string> command{sdk_root() / "tools/install-packages"};
  command.insert(command.end(), packages.begin(), packages.end());
  if (run_process(command, {.output = Stream::our_errors}) != 0) throw Exit(1);
}

bool has_interactive_child() { return interactive_children > 0; }

void stop_all_children() {
  for (const auto& slot : live_children) {
    if (const pid_t child = slot) terminate_child(child);
  }
}

}  // namespace hinoki
