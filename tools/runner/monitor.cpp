#include "runner/monitor.h"

#include "runner/crash_report.h"
#include "support/status.h"

namespace hinoki::runner {

int monitor_console(link::Stream& port, const std::filesystem::path& elf, Timeout timeout) {
  Terminal terminal;
  const Console console = terminal.console();
  status("Watching", port.name() + (terminal.is_interactive() ? "; Ctrl-] quits" : ""));
  ReportScanner scanner;
  std::string unsent;
  const auto start = link::Clock::now();
  while (!timeout || link::Clock::now() - start < std::chrono::duration<double>(*timeout)) {
    if (unsent.empty() || terminal.is_interactive()) unsent += console.input().value_or("");
    if (!unsent.empty()) unsent.erase(0, port.write_some(unsent));
    const std::string output = port.read_some(moment);
    console.output(output);
    for (const CrashReport& report : scanner.feed(output)) {
      std::optional<image::ElfFile> symbols;
      if (exists(elf)) symbols.emplace(elf);
      console.diagnostics(describe_crash(report, symbols ? &*symbols : nullptr));
    }
  }
  return 124;
}

}  // namespace hinoki::runner
