#include "tester/suite.h"

#include <algorithm>
#include <utility>

#include "support/error.h"
#include "support/text.h"
#include "tester/stack_watch.h"

namespace hinoki::tester {
namespace {

using Ending = runner::Outcome::Ending;

// The program's own output need not end its line, so a mark may stand anywhere in one.
std::optional<std::string> text_after(const std::string& line, std::string_view mark) {
  const std::size_t at = line.find(mark);
  if (at == std::string::npos) return std::nullopt;
  return line.substr(at + mark.size());
}

std::uint32_t load_address_of_range(const image::ElfFile& elf) {
  if (const image::Symbol* const range = elf.find_symbol("hinoki_test_range")) {
    for (const image::Section& section : elf.sections()) {
      if (section.allocated && range->address - section.address < section.bytes.size()) {
        return section.load_address + (range->address - section.address);
      }
    }
  }
  throw Error(
      "no task of this app runs hinoki_test_main, so it has no tests. "
      "`hinoki new DIR --template test` shows how to set one up");
}

void write_word(image::Image& image, std::uint32_t address, std::uint32_t value, bool big_endian) {
  for (image::Segment& segment : image.segments) {
    if (address < segment.address || address >= segment.end()) continue;
    for (unsigned byte = 0; byte < 4; ++byte) {
      segment.bytes.at(address - segment.address + (big_endian ? 3 - byte : byte)) =
          static_cast<std::uint8_t>(value >> (8 * byte));
    }
  }
}

// Sees from the console that a case has started again. That works on every board, and for every
// cause of a reset.
class ResetWatch {
 public:
  void read(std::string_view text) {
    for (const char byte : text) {
      if (latest_.size() == start_mark.size()) latest_.erase(0, 1);
      latest_ += byte;
      if (latest_ == "[ BOOT ] ") may_start_ = true;
      if (latest_ == start_mark && !std::exchange(may_start_, false)) {
        throw Misbehaviour{"the board was reset, and the test had no HINOKI_EXPECT_RESET for that",
                           false};
      }
    }
  }

 private:
  static constexpr std::string_view start_mark = "[ RUN  ] ";
  std::string latest_;
  bool may_start_ = true;
};

// What the console said about one case.
struct Transcript {
  explicit Transcript(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) read(line);
  }

  void read(const std::string& line) {
    if (failed_check.empty() && text_after(line, ": check failed: ")) failed_check = line;
    if (report.empty()) report = text_after(line, "!! ").value_or("");
    if (const auto skip = text_after(line, "[ SKIP ] ")) skip_reason = text_after(*skip, ": ");
    done = done || text_after(line, "[ DONE ] ");

    for (const char* const mark : {"RUN ", "BOOT", "PASS", "FAIL", "SKIP", "DONE"}) {
      const std::size_t at = line.find(fmt::format("[ {} ] ", mark));
      if (at == std::string::npos) continue;
      if (at > 0) output += line.substr(0, at) + "\n";
      return;
    }
    // The runner turns a report's raw words into a backtrace.
    if (!line.starts_with("!! ")) output += line + "\n";
  }

  std::string output;
  std::string failed_check;
  std::string report;
  std::optional<std::string> skip_reason;
  bool done = false;
};

}  // namespace

bool Suite::exists_in(const std::filesystem::path& elf) {
  return image::ElfFile(elf).find_symbol("hinoki_test_range") != nullptr;
}

Suite::Suite(runner::Emulation emulation, const std::filesystem::path& elf, double timeout)
    : emulation_(std::move(emulation)),
      elf_(elf),
      timeout_(timeout),
      range_address_(load_address_of_range(elf_)),
      layout_(gdb::KernelLayout::of(elf_)) {
  // A switch to a stack that we do not know could look like an overflow.
  const auto is_unknown = [](const auto& task) { return task.stack.top == 0; };
  if (layout_ && std::ranges::any_of(layout_->tasks, is_unknown)) layout_.reset();
}

std::unique_ptr<runner::Target> Suite::start(std::uint32_t first, std::uint32_t end) const {
  image::Image image = elf_.image();
  write_word(image, range_address_, first, elf_.big_endian());
  write_word(image, range_address_ + 4, end, elf_.big_endian());
  return runner::start_emulation(emulation_, image, runner::Pace::skip_idle_time);
}

std::unique_ptr<runner::SimulatorTarget> Suite::start_simulated(const Case& test) const {
  if (emulation_.simulator.empty()) throw Error("a sweep needs a board of our simulator");
  return std::unique_ptr<runner::SimulatorTarget>(
      static_cast<runner::SimulatorTarget*>(start(test.index, test.index + 1).release()));
}

std::uint32_t Suite::address_of(std::string_view symbol) const {
  if (const image::Symbol* const found = elf_.find_symbol(symbol)) return found->address;
  throw Error("the program has no {}", symbol);
}

Suite::Run Suite::run_board(runner::Target& target) const {
  // A test that prints in an endless loop must not fill the memory before its time is up.
  constexpr std::size_t kept_bytes = 1 << 20;
  std::string console;
  std::string diagnostics;
  const auto keep = [](std::string& kept, std::string_view text) {
    kept += text;
    if (kept.size() > 2 * kept_bytes) kept.replace(kept_bytes / 2, kept_bytes, "\n[cut]\n");
  };
  ResetWatch resets;
  const runner::Console ends{
      .output =
          [&](std::string_view text) {
            keep(console, text);
            resets.read(text);
          },
      .diagnostics = [&](std::string_view text) { keep(diagnostics, text); }};
  runner::Outcome outcome{Ending::crashed, 1};
  try {
    std::optional<StackWatch> stacks;
    auto* const simulated = dynamic_cast<runner::SimulatorTarget*>(&target);
    // An odd entry point only marks Thumb code.
    if (simulated != nullptr && layout_)
      stacks.emplace(*simulated, *layout_, elf_.image().entry.value_or(0) & ~1U);
    outcome = runner::run(target, &elf_, ends, timeout_);
  } catch (const Misbehaviour& seen) {
    console += target.take_console();
    console += fmt::format("{}!! {}\n", console.ends_with('\n') ? "" : "\n", seen.what);
    if (seen.has_place) diagnostics += runner::describe_stop(target, &elf_, seen.what);
  }
  std::erase(console, '\r');
  return {outcome, split(console, '\n'), diagnostics};
}

std::vector<Case> Suite::list() const {
  const Run listing = run_board(*start(0, 0));
  std::vector<Case> cases;
  for (const std::string& line : listing.console) {
    // "[ CASE ] NAME: FILE:LINE"
    const std::string text = text_after(line, "[ CASE ] ").value_or("");
    const std::size_t name_end = text.find(": ");
    const std::size_t file_end = text.rfind(':');
    if (name_end >= file_end) continue;
    cases.push_back({static_cast<std::uint32_t>(cases.size()), text.substr(0, name_end),
                     text.substr(name_end + 2, file_end - name_end - 2),
                     static_cast<int>(std::strtol(&text[file_end + 1], nullptr, 10))});
  }
  const Transcript transcript(listing.console);
  if (!transcript.done) {
    throw Error("the program did not get as far as its tests:\n{}{}", transcript.output,
                listing.diagnostics);
  }
  if (cases.empty()) throw Error("this app has no HINOKI_TEST");
  return cases;
}

CaseResult Suite::run(const Case& test) const {
  return finish(test, *start(test.index, test.index + 1));
}

CaseResult Suite::finish(const Case& test, runner::Target& target) const {
  const auto started = std::chrono::steady_clock::now();
  const Run run = run_board(target);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;
  const Transcript transcript(run.console);
  const auto result = [&](Verdict verdict, const std::string& reason) {
    return CaseResult{test, verdict, reason, transcript.output + run.diagnostics, took.count()};
  };

  if (run.outcome.ending == Ending::timed_out) {
    return result(Verdict::timed_out, fmt::format("it did not end within {} s", timeout_));
  }
  if (run.outcome.ending == Ending::crashed) {
    const std::string first_message = run.diagnostics.substr(0, run.diagnostics.find('\n'));
    return result(Verdict::crashed, transcript.report.empty() ? first_message : transcript.report);
  }
  if (!transcript.failed_check.empty()) return result(Verdict::failed, transcript.failed_check);
  if (!transcript.done || run.outcome.status != 0) {
    return result(Verdict::crashed,
                  fmt::format("the program exited with status {}{}", run.outcome.status,
                              transcript.done ? "" : " before the case had ended"));
  }
  if (transcript.skip_reason) return result(Verdict::skipped, *transcript.skip_reason);
  return result(Verdict::passed, "");
}

}  // namespace hinoki::tester
