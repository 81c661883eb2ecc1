#include "runner/runner.h"

#include "runner/crash_report.h"
#include "support/status.h"

namespace hinoki::runner {
namespace {

constexpr Outcome crashed{Outcome::Ending::crashed, 1};

std::string context_of(Target& target, const image::ElfFile& elf, std::uint32_t stack_pointer) {
  const image::Symbol* const kernel = elf.find_symbol("hinoki_kernel");
  const image::Symbol* const tasks = elf.find_symbol("hinoki_tasks");
  const image::Symbol* const names = elf.find_symbol("hinoki_task_names");
  const image::Symbol* const bottom = elf.find_symbol("hinoki_system_stack");
  const image::Symbol* const top = elf.find_symbol("hinoki_system_stack_top");
  if (!kernel || !tasks || !names || !bottom || !top) return "";
  if (stack_pointer >= bottom->address && stack_pointer <= top->address) return "outside any task";
  const std::uint32_t count = names->size / 4;
  const std::uint32_t index = (target.try_read_word(kernel->address).value_or(0) - tasks->address) /
                              std::max(tasks->size / (count + 1), 1U);
  if (index >= count) return "outside any task";
  return "in task " + elf.string_at(elf.word_at(names->address + 4 * index).value_or(0));
}

class Session {
 public:
  Session(Target& target, const image::ElfFile* elf, const Console& console)
      : target_(target),
        elf_(elf),
        console_(console),
        halt_(elf != nullptr ? elf->find_symbol("hinoki_halt") : nullptr) {
    if (halt_ != nullptr) target.insert(link::Breakpoint::software, halt_->address, 2);
    pass_input(console, target);
    target.resume();
  }

  /// Lets the program run for a moment.
  std::optional<Outcome> advance() {
    const bool more_input = pass_input(console_, target_);
    std::optional<Stop> stop;
    try {
      stop = target_.wait();
    } catch (const Error& error) {
      pass_output();
      console_.diagnostics(fmt::format("hinoki: error: {}\n", error.what()));
      return crashed;
    }
    pass_output();
    if (stop) return after(*stop);
    if (more_input || !target_.waits_for_ever()) return std::nullopt;
    if (halt_ == nullptr) return reported_ ? crashed : Outcome{Outcome::Ending::exited, 0};
    return fail("the CPU is asleep, and nothing is left that could wake it");
  }

 private:
  void pass_output() {
    const std::string output = target_.take_console();
    if (output.empty()) return;
    console_.output(output);
    for (const CrashReport& report : scanner_.feed(output)) {
      reported_ = true;
      console_.diagnostics(describe_crash(report, elf_));
    }
  }

  // Without the serial driver, a brief report is only recorded: the cause's address, and the place.
  bool report_from_record() {
    const image::Symbol* const record = elf_->find_symbol("hinoki_brief_record");
    const image::Symbol* const count = elf_->find_symbol("hinoki_reports_begun");
    if (record == nullptr || count == nullptr || target_.read_memory(count->address, 1)[0] == 0)
      return false;
    const std::uint32_t text = target_.read_word(record->address);
    const std::uint32_t pc = target_.read_word(record->address + 4);
    CrashReport report;
    constexpr std::size_t longest_cause = 200;
    for (std::uint32_t at = text; text != 0 && at - text < longest_cause; ++at) {
      const char letter = target_.read_memory(at, 1).front();
      if (letter == '\0') break;
      report.cause += letter;
    }
    if (pc != 0) report.frame = image::Frame{.pc = pc};
    console_.diagnostics(describe_crash(report, elf_));
    return true;
  }

  Outcome fail(const std::string& cause) {
    console_.diagnostics(describe_stop(target_, elf_, cause));
    return crashed;
  }

  std::optional<Outcome> after(const Stop& stop) {
    if (stop.reason == Stop::Reason::fault) return fail(stop.message);
    if (stop.reason == Stop::Reason::reset) {
      console_.diagnostics(fmt::format("hinoki: the board was reset: {}\n", stop.message));
      target_.resume();
      return std::nullopt;
    }
    if (stop.reason == Stop::Reason::interrupted && target_.time_is_up()) {
      return reported_ ? crashed : Outcome{Outcome::Ending::exited, 0};
    }
    const Registers registers = target_.read_registers();
    if (halt_ == nullptr || registers.at(target_.cpu().pc) != halt_->address) {
      return fail("the program stopped unexpectedly");
    }
    const std::uint32_t status = registers.at(target_.cpu().first_argument);
    if (status == 1 && (reported_ || report_from_record())) return crashed;
    return Outcome{Outcome::Ending::exited, process_status(status)};
  }

  Target& target_;
  const image::ElfFile* elf_;
  const Console& console_;
  const image::Symbol* halt_;
  ReportScanner scanner_;
  bool reported_ = false;
};

}  // namespace

int process_status(std::uint32_t program_status) {
  const int low_byte = static_cast<int>(program_status & 0xff);
  return program_status != 0 && low_byte == 0 ? 1 : low_byte;
}

bool pass_input(const Console& console, Target& target) {
  constexpr std::size_t longest_backlog = 1 << 20;
  while (target.console_backlog() < longest_backlog) {
    const std::optional<std::string> input = console.input();
    if (!input || input->empty()) return input.has_value();
    target.send_console(*input);
  }
  return true;
}

std::string describe_stop(Target& target, const image::ElfFile* elf, const std::string& cause) {
  const Registers registers = target.read_registers();
  const CrashReport report{
      .cause = cause,
      .context = elf ? context_of(target, *elf, registers.at(target.cpu().stack_pointer)) : "",
      .frame = target.frame_of(registers),
      .stack = {}};
  return describe_crash(report, elf,
                        [&](std::uint32_t address) { return target.try_read_word(address); });
}

Outcome run(Target& target, const image::ElfFile* elf, const Console& console, Timeout timeout) {
  const auto start = link::Clock::now();
  Session session(target, elf, console);
  while (!timeout || link::Clock::now() - start < std::chrono::duration<double>(*timeout)) {
    if (const std::optional<Outcome> outcome = session.advance()) {
      target.finish();
      return *outcome;
    }
  }
  console.diagnostics(
      fmt::format("hinoki: error: the program did not end within {} s\n", *timeout));
  return {Outcome::Ending::timed_out, 124};
}

Outcome run(const Emulation& emulation, const std::filesystem::path& file, const Console& console,
            Timeout timeout, Pace pace) {
  std::optional<image::ElfFile> elf;
  if (image::is_elf(file)) elf.emplace(file);
  if (elf && !elf->is_for(cpu::named(emulation.arch)) && elf->board().empty()) {
    throw Error("{} is for another CPU than that of {}", file.string(), emulation.board);
  }
  const auto target = start_emulation(emulation, elf ? elf->image() : image::load(file), pace);
  return run(*target, elf ? &*elf : nullptr, console, timeout);
}

int run_on_terminal(const Emulation& emulation, const std::filesystem::path& file,
                    Timeout timeout) {
  Terminal terminal;
  status("Running",
         fmt::format("{}{}", emulation.simulator.empty() ? "on QEMU" : "in the simulator",
                     terminal.is_interactive() ? "; Ctrl-] quits" : ""));
  return run(emulation, file, terminal.console(), timeout, usual_pace()).status;
}

}  // namespace hinoki::runner
