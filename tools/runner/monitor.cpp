#include "runner/monitor.h"

#include "runner/crash_report.h"
#include "support/status.h"

namespace hinoki::runner {
namespace {

constexpr char xon = 0x11;
constexpr char xoff = 0x13;

// What is on its way to the board. It leaves no faster than the line carries it, since bytes that
// wait in the host's or the adapter's buffers could not be called back by an XOFF.
class Sender {
 public:
  Sender(link::Stream& port, unsigned baud) : port_(port), baud_(baud) {}

  bool is_empty() const { return unsent_.empty(); }
  bool is_busy() const { return !unsent_.empty() && !stopped_; }
  void add(std::string_view bytes) { unsent_ += bytes; }
  void resume() { stopped_ = false; }

  void send_some() {
    constexpr std::size_t burst = 16;
    constexpr unsigned bits_per_byte = 10;
    if (!is_busy() || link::Clock::now() < line_free_) return;
    const std::size_t count = port_.write_some(std::string_view(unsent_).substr(0, burst));
    unsent_.erase(0, count);
    line_free_ =
        link::Clock::now() + std::chrono::microseconds(count * bits_per_byte * 1'000'000 / baud_);
  }

  /// Obeys the XON and XOFF in the board's output, and returns the rest.
  std::string obey(std::string output) {
    std::erase_if(output, [this](char byte) {
      if (byte != xon && byte != xoff) return false;
      stopped_ = byte == xoff;
      return true;
    });
    return output;
  }

 private:
  link::Stream& port_;
  unsigned baud_;
  std::string unsent_;
  bool stopped_ = false;
  link::Clock::time_point line_free_;
};

}  // namespace

int monitor_console(link::Stream& port, unsigned baud, const std::filesystem::path& elf,
                    Timeout timeout) {
  Terminal terminal;
  const Console console = terminal.console();
  status("Watching", port.name() + (terminal.is_interactive() ? "; Ctrl-] quits" : ""));
  ReportScanner scanner;
  Sender sender(port, baud);
  const auto start = link::Clock::now();
  while (!timeout || link::Clock::now() - start < std::chrono::duration<double>(*timeout)) {
    if (sender.is_empty() || terminal.is_interactive()) {
      const std::string input = console.input().value_or("");
      // A board that was reset after its XOFF sends no XON.
      if (terminal.is_interactive() && input.find(xon) != std::string::npos) sender.resume();
      sender.add(input);
    }
    sender.send_some();
    const std::string output =
        sender.obey(port.read_some(sender.is_busy() ? link::Duration(1) : moment));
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
