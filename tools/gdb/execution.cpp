#include "gdb/execution.h"

#include <utility>

#include "runner/runner.h"

namespace hinoki::gdb {
namespace {

// GDB's own numbers.
constexpr int signal_interrupt = 2;
constexpr int signal_trap = 5;
constexpr int signal_abort = 6;
constexpr int signal_bus_error = 10;

constexpr std::uint32_t instruction_size = 2;

std::string watchpoint_details(const runner::Stop& stop) {
  const char* const prefix = stop.kind == link::Breakpoint::read     ? "r"
                             : stop.kind == link::Breakpoint::access ? "a"
                                                                     : "";
  return fmt::format("{}watch:{:x};", prefix, stop.address);
}

}  // namespace

Execution::Execution(runner::Target& target, Program program, runner::Console console)
    : target_(target), program_(std::move(program)), console_(std::move(console)) {
  read_program();
  if (threads_->cpu_registers().at(target_.cpu().pc) == program_.entry) threads_->forget_last_run();
  look_again();
}

void Execution::read_program() {
  if (!program_.elf.empty()) {
    elf_ = image::ElfFile(program_.elf);
    program_.entry = elf_->entry();
    const image::Symbol* const halt = elf_->find_symbol("hinoki_halt");
    halt_ = halt != nullptr ? std::optional(halt->address) : std::nullopt;
  }
  threads_.emplace(target_, elf());
}

void Execution::restart() {
  target_.restart(program_.entry);
  threads_->forget_last_run();
  crash_.reset();
  look_again();
}

void Execution::look_again() {
  threads_->invalidate();
  last_stop_ = stop_reply(signal_trap);
}

bool Execution::insert(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) {
  // GDB may send a packet twice.
  if (breakpoints_.contains({kind, address, size})) return true;
  if (!target_.insert(kind, address, size)) return false;
  breakpoints_.emplace(kind, address, size);
  return true;
}

void Execution::remove(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) {
  if (breakpoints_.erase({kind, address, size}) != 0) target_.remove(kind, address, size);
}

bool Execution::has_breakpoint(std::uint32_t address) const {
  for (const auto& [kind, place, size] : breakpoints_) {
    if (kind <= link::Breakpoint::hardware && place == address) return true;
  }
  return false;
}

void Execution::plant(std::optional<std::uint32_t> address) {
  if (!address || has_breakpoint(*address) || own_breakpoints_.contains(*address)) return;
  target_.insert(link::Breakpoint::software, *address, instruction_size);
  own_breakpoints_.insert(*address);
}

void Execution::lift_own_breakpoints() {
  for (const std::uint32_t address : std::exchange(own_breakpoints_, {})) {
    target_.remove(link::Breakpoint::software, address, instruction_size);
  }
}

bool Execution::watch_for_halt() {
  try {
    plant(halt_);
    return true;
  } catch (const link::LinkLost&) {
    throw;
  } catch (const Error&) {
    return false;
  }
}

void Execution::run_freely() {
  if (!watch_for_halt()) {
    console_.diagnostics("hinoki: no breakpoint is free to notice the end of the program\n");
  }
  target_.resume();
}

void Execution::resume() {
  interrupted_ = false;
  if (exit_status()) {
    mode_ = Mode::ending;
    return;
  }
  run_freely();
  mode_ = Mode::running;
}

void Execution::step(int thread) {
  interrupted_ = false;
  stepping_thread_ = thread > 0 ? thread : threads_->current();
  if (exit_status()) {
    resume();
  } else if (stepping_thread_ == threads_->current()) {
    // The instruction may fault, and a report ends there.
    watch_for_halt();
    target_.step();
    mode_ = Mode::stepping;
  } else {
    await_thread();
  }
}

void Execution::await_thread() {
  rendezvous_ = threads_->registers(stepping_thread_).at(target_.cpu().pc);
  plant(rendezvous_);
  run_freely();
  mode_ = Mode::awaiting_thread;
}

void Execution::interrupt() {
  if (!is_running() || mode_ == Mode::ending) return;
  interrupted_ = true;
  target_.interrupt();
}

void Execution::pass_output() {
  const std::string output = target_.take_console();
  if (output.empty()) return;
  console_.output(output);
  for (runner::CrashReport& report : scanner_.feed(output)) crash_ = std::move(report);
}

std::optional<std::string> Execution::wait() {
  std::optional<std::string> reply;
  if (mode_ == Mode::ending) {
    reply = after_halt();
  } else {
    runner::pass_input(console_, target_);
    const std::optional<runner::Stop> stop = target_.wait();
    pass_output();
    if (stop) reply = after(*stop);
  }
  if (reply) {
    mode_ = Mode::stopped;
    last_stop_ = *reply;
  }
  return reply;
}

std::optional<std::string> Execution::after(const runner::Stop& stop) {
  using Reason = runner::Stop::Reason;
  lift_own_breakpoints();
  threads_->invalidate();
  switch (stop.reason) {
    case Reason::trap:
      return after_trap();
    case Reason::interrupted:
      return stop_reply(signal_interrupt);
    case Reason::watchpoint:
      return stop_reply(signal_trap, watchpoint_details(stop));
    case Reason::reset:
      console_.diagnostics(fmt::format("hinoki: the board was reset: {}\n", stop.message));
      threads_->forget_last_run();
      return stop_reply(signal_trap);
    case Reason::fault:
      break;
  }
  console_.diagnostics(fmt::format("hinoki: error: {}\n", stop.message));
  return stop_reply(signal_bus_error);
}

std::optional<std::string> Execution::after_trap() {
  const std::uint32_t pc = threads_->cpu_registers().at(target_.cpu().pc);
  if (pc == halt_ && !has_breakpoint(pc)) return after_halt();
  if (mode_ == Mode::running || threads_->current() == stepping_thread_ ||
      !threads_->will_resume(stepping_thread_) || has_breakpoint(pc)) {
    return stop_reply(signal_trap);
  }
  if (interrupted_) return stop_reply(signal_interrupt);
  if (mode_ != Mode::awaiting_thread) {
    await_thread();
  } else if (pc == rendezvous_) {
    target_.step();
    mode_ = Mode::passing_rendezvous;
  } else {
    return stop_reply(signal_trap);
  }
  return std::nullopt;
}

std::optional<int> Execution::exit_status() {
  const runner::Registers& registers = threads_->cpu_registers();
  if (registers.at(target_.cpu().pc) != halt_) return std::nullopt;
  return runner::process_status(registers.at(target_.cpu().first_argument));
}

std::string Execution::after_halt() {
  const int status = exit_status().value_or(0);
  const std::optional<runner::CrashReport> crash = std::exchange(crash_, {});
  if (!crash || status == 0) return fmt::format("W{:02x}", status);
  // The user wants to see where it happened, not the code that printed the report.
  threads_->rewind_to(*crash);
  return stop_reply(signal_abort);
}

std::string Execution::stop_reply(int signal, const std::string& details) {
  return fmt::format("T{:02x}{}thread:{:x};", signal, details, threads_->current());
}

void Execution::tidy() {
  interrupt();
  const auto deadline = link::Clock::now() + std::chrono::seconds(5);
  while (is_running() && link::Clock::now() < deadline) wait();
  if (is_running()) throw Error("the program cannot be stopped; reset the board");
  for (const auto& [kind, address, size] : std::exchange(breakpoints_, {})) {
    target_.remove(kind, address, size);
  }
}

}  // namespace hinoki::gdb
