#pragma once

#include <optional>
#include <set>
#include <tuple>

#include "gdb/server.h"
#include "gdb/threads.h"
#include "runner/crash_report.h"

namespace hinoki::gdb {

/// Runs and steps the program in terms of threads, and words each stop for GDB.
class Execution {
 public:
  Execution(runner::Target& target, Program program, runner::Console console);

  Threads& threads() { return *threads_; }
  /// Null if the program is not an ELF file.
  const image::ElfFile* elf() const { return elf_ ? &*elf_ : nullptr; }
  std::uint32_t entry() const { return program_.entry; }
  bool is_running() const { return mode_ != Mode::stopped; }
  std::optional<std::uint32_t> halt() const { return halt_; }
  /// Nothing unless the program has come to its end.
  std::optional<int> exit_status();
  const std::string& last_stop() const { return last_stop_; }

  /// Reads the program's file again, as after a rebuild.
  void read_program();
  void restart();
  /// For when something other than the program may have moved the CPU.
  void look_again();
  bool insert(link::Breakpoint kind, std::uint32_t address, std::uint32_t size);
  void remove(link::Breakpoint kind, std::uint32_t address, std::uint32_t size);

  void resume();
  /// A thread that is not on the CPU takes its step once the kernel has switched to it.
  void step(int thread);
  void interrupt();
  /// Lets the program run for a moment. Gives the stop reply once it has stopped.
  std::optional<std::string> wait();
  /// Stops the program, and takes out every breakpoint that GDB has left.
  void tidy();

 private:
  enum class Mode : std::uint8_t {
    stopped,
    running,
    ending,  // GDB has resumed a program that is already at its end.
    stepping,
    awaiting_thread,
    passing_rendezvous,  // Another thread has come to where the awaited one will resume.
  };

  bool watch_for_halt();
  void run_freely();
  void await_thread();
  void plant(std::optional<std::uint32_t> address);
  void lift_own_breakpoints();
  bool has_breakpoint(std::uint32_t address) const;
  void pass_output();
  std::optional<std::string> after(const runner::Stop& stop);
  std::optional<std::string> after_trap();
  std::string after_halt();
  std::string stop_reply(int signal, const std::string& details = "");

  runner::Target& target_;
  Program program_;
  runner::Console console_;
  std::optional<image::ElfFile> elf_;
  std::optional<Threads> threads_;
  std::optional<std::uint32_t> halt_;

  std::set<std::tuple<link::Breakpoint, std::uint32_t, std::uint32_t>> breakpoints_;
  std::set<std::uint32_t> own_breakpoints_;

  Mode mode_ = Mode::stopped;
  bool interrupted_ = false;
  int stepping_thread_ = 0;
  std::uint32_t rendezvous_ = 0;
  std::string last_stop_;
  runner::ReportScanner scanner_;
  std::optional<runner::CrashReport> crash_;
};

}  // namespace hinoki::gdb
