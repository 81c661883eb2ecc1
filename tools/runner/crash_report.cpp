#include "runner/crash_report.h"

#include <charconv>
#include <utility>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"
#include "unwind/functions.h"

namespace hinoki::runner {
namespace {

constexpr std::string_view report_mark = "!! ";

std::optional<std::uint32_t> leading_number(std::string_view text, int base = 16) {
  if (text.starts_with("0x")) text.remove_prefix(2);
  std::uint32_t value = 0;
  if (std::from_chars(text.begin(), text.end(), value, base).ec != std::errc{}) return std::nullopt;
  return value;
}

void read_report_registers(const std::vector<std::string>& words, image::Frame& frame) {
  for (const std::string& word : words) {
    const auto number = leading_number(word, 10);
    const auto value = leading_number(word.substr(word.find('=') + 1));
    if (number && value && *number < frame.registers.size()) frame.registers.at(*number) = *value;
  }
}

std::string describe_frames(const image::ElfFile& elf, const std::vector<image::Frame>& frames) {
  std::string text;
  int depth = 0;
  for (const image::Frame& frame : frames) {
    for (const image::SourceLocation& place : elf.locate(frame.place())) {
      text += fmt::format("  #{:<2} {:#010x} in {}", depth++, frame.pc,
                          place.function.empty() ? "??" : place.function);
      if (!place.file.empty())
        text += fmt::format(" at {}:{}", display_path(place.file), place.line);
      text += '\n';
    }
  }
  return text;
}

// A handler may be there, beyond a function that was compiled without tables.
std::string explain_uncaught(const image::ElfFile& elf, const std::vector<image::Frame>& frames) {
  const std::vector<unwind::Function> functions = unwind::read_functions(elf);
  const image::Symbol* barrier = nullptr;
  for (const image::Frame& frame : frames) {
    const unwind::Function* const function = unwind::function_at(functions, frame.place());
    if (function == nullptr && barrier == nullptr) barrier = elf.function_at(frame.place());
    if (function == nullptr || barrier == nullptr) continue;
    const unwind::CallSite* const site = function->site_at(frame.place());
    if (site == nullptr || site->clauses.empty()) continue;
    return fmt::format(
        "hinoki: note: no exception can pass {}, which was not compiled with -fexceptions\n",
        image::demangle(barrier->name));
  }
  return "";
}

}  // namespace

std::vector<CrashReport> ReportScanner::feed(std::string_view output) {
  constexpr std::size_t longest_line = 1024;
  std::vector<CrashReport> reports;
  for (const char byte : output) {
    if (byte != '\n') {
      if (byte != '\r' && line_.size() < longest_line) line_ += byte;
      continue;
    }
    const std::string line = std::exchange(line_, {});
    if (line == "!! end" && !report_.cause.empty()) {
      reports.push_back(std::exchange(report_, {}));
    } else if (line.starts_with(report_mark)) {
      read_line(line.substr(report_mark.size()));
    } else {
      // Nothing comes between a report's lines, so those before were the program's own.
      report_ = {};
    }
  }
  return reports;
}

void ReportScanner::read_line(std::string_view line) {
  const std::vector<std::string> words = split(line, ' ');
  if (report_.cause.empty()) {
    report_.cause = line;
  } else if (report_.context.empty() &&
             (line.starts_with("in ") || line.starts_with("during ") || line == "while idle")) {
    report_.context = line;
  } else if (words.size() < 2) {
    return;
  } else if (words[0] == "pc") {
    report_.frame = image::Frame{.pc = leading_number(words[1]).value_or(0)};
  } else if (words[0] == "registers" && report_.frame) {
    read_report_registers(words, *report_.frame);
  } else if (words[0] == "stack") {
    std::uint32_t address = leading_number(words[1]).value_or(0);
    for (std::size_t index = 2; index < words.size(); ++index, address += 4) {
      if (const auto word = leading_number(words[index])) report_.stack[address] = *word;
    }
  }
}

std::string describe_crash(const CrashReport& report, const image::ElfFile* elf) {
  return describe_crash(report, elf, [&](std::uint32_t address) -> std::optional<std::uint32_t> {
    if (!report.stack.contains(address)) return std::nullopt;
    return report.stack.at(address);
  });
}

std::string describe_crash(const CrashReport& report, const image::ElfFile* elf,
                           const image::ReadWord& read) {
  std::string text = fmt::format("hinoki: error: {}{}{}\n", report.cause,
                                 report.context.empty() ? "" : ", ", report.context);
  if (!report.frame) return text;
  if (elf == nullptr) return text + fmt::format("  at {:#010x}\n", report.frame->pc);
  const std::vector<image::Frame> frames = image::CallFrames(*elf).backtrace(*report.frame, read);
  text += describe_frames(*elf, frames);
  if (report.cause.starts_with("uncaught exception")) text += explain_uncaught(*elf, frames);
  return text;
}

}  // namespace hinoki::runner
