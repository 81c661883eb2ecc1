#include "flash/openocd.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <csignal>
#include <thread>

#include "flash/stage.h"
#include "support/error.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::flash {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view bus_pirate_prefix = "buspirate:";

// Follows the log of each command with its outcome, between marks.
constexpr std::string_view result_mark = "<hinoki>";
constexpr std::string_view end_mark = "</hinoki>\n";
constexpr std::string_view command_loop =
    "while {[gets stdin line] >= 0} {"
    " set failed [catch $line result]; puts \"<hinoki>$failed $result</hinoki>\"; flush stdout };"
    " shutdown";

std::string adapter_script(const std::string& adapter) {
  if (adapter.starts_with(bus_pirate_prefix)) {
    return "adapter driver buspirate; buspirate port " +
           tcl_word(adapter.substr(bus_pirate_prefix.size()));
  }
  if (!adapter.ends_with(".cfg")) {
    return fmt::format("source [find {}]", tcl_word("interface/" + adapter + ".cfg"));
  }
  if (!fs::is_regular_file(adapter)) throw Error("there is no adapter file {}", adapter);
  return "source " + tcl_word(fs::absolute(adapter).string());
}

// OpenOCD neither locks a serial adapter, nor says why it cannot open one, nor drops the replies
// that an interrupted run has left in it.
std::unique_ptr<link::SerialPort> lock_serial_adapter(const std::string& adapter) {
  if (!adapter.starts_with(bus_pirate_prefix)) return nullptr;
  auto port = std::make_unique<link::SerialPort>(adapter.substr(bus_pirate_prefix.size()), 115200);
  port->discard_input();
  return port;
}

std::vector<std::string> piped_command(const Target& target, const std::string& adapter) {
  std::vector<std::string> command = openocd_command(target, adapter);
  command.insert(command.end(), {"-c", std::string(command_loop)});
  return command;
}

// The first complaint is the cause; the rest follow from it.
std::string first_complaint(const std::string& log) {
  for (const std::string& line : split(log, '\n')) {
    const std::size_t start = line.find("Error: ");
    if (start == std::string::npos || line.size() == start + 7) continue;
    // An erased chip is always locked up.
    if (line.find("clearing lockup") != std::string::npos) continue;
    return fmt::format(" ('{}')", printable(line.substr(start + 7)));
  }
  return "";
}

}  // namespace

std::string tcl_word(std::string_view text) {
  std::string word;
  for (const char each : text) {
    const auto byte = static_cast<unsigned char>(each);
    if (std::iscntrl(byte) != 0) {
      word += fmt::format("\\{:03o}", byte);
      continue;
    }
    if (std::string_view(" \"#$;[\\]{}").find(each) != std::string_view::npos) word += '\\';
    word += each;
  }
  return word.empty() ? "{}" : word;
}

std::vector<std::string> openocd_command(const Target& target, const std::string& adapter) {
  const std::string& chosen = adapter.empty() ? target.adapter : adapter;
  if (chosen.empty()) {
    throw UsageError("{} has no probe of its own: name your JTAG adapter with --adapter",
                     target.board);
  }
  if (!find_program("openocd")) install_packages({"openocd"});
  // OpenOCD 0.12 gives the SWD of ST-Link and its like another name.
  const char* const transport =
      target.openocd == OpenOcdLoader::swd
          ? "if {[adapter name] eq {hla}} {transport select hla_swd} else {transport select swd}"
          : "transport select jtag";
  const std::string script = tcl_word(target.script);
  return {"openocd",
          "-c",
          "gdb_port disabled; telnet_port disabled; tcl_port disabled",
          "-c",
          adapter_script(chosen),
          "-c",
          transport,
          "-c",
          target.script.starts_with('/') ? "source " + script : "source [find " + script + "]"};
}

OpenOcd::Child::~Child() {
  close_input();
  const auto deadline = link::Clock::now() + 3s;
  while (!poll() && link::Clock::now() < deadline) std::this_thread::sleep_for(5ms);
  if (!poll()) kill(id(), SIGKILL);
}

OpenOcd::OpenOcd(const Target& target, const std::string& adapter)
    : adapter_lock_(lock_serial_adapter(adapter)),
      process_(piped_command(target, adapter), {.input = Stream::pipe,
                                                .output = Stream::pipe,
                                                .errors = Stream::same_as_output,
                                                .on_interrupt = OnInterrupt::shield_child}),
      output_(fcntl(process_.output(), F_DUPFD_CLOEXEC, 0), "OpenOCD") {
  evaluate("init");
}

std::string OpenOcd::evaluate(const std::string& line) {
  constexpr auto patience = 60s;
  const auto deadline = link::Clock::now() + patience;
  std::string log;
  try {
    link::Stream(fcntl(process_.input(), F_DUPFD_CLOEXEC, 0), "OpenOCD").write(line + "\n");
  } catch (const link::LinkLost&) {
    log = "\n";  // It has ended, and its log will say why.
  }
  try {
    while (!log.ends_with(end_mark) && link::Clock::now() < deadline) {
      log += output_.read_some(link::time_left(deadline));
    }
  } catch (const link::LinkLost&) {
    detail(log);
    throw Error("OpenOCD gave up{}", first_complaint(log));
  }
  const std::size_t mark = log.rfind(result_mark);
  if (mark != 0) detail(log.substr(0, mark));
  if (mark == std::string::npos || !log.ends_with(end_mark)) {
    throw Error("OpenOCD got no further in {} s{}", patience.count(), first_complaint(log));
  }
  const std::size_t start = mark + result_mark.size();
  const std::string outcome = log.substr(start, log.size() - end_mark.size() - start);
  if (outcome.starts_with("0 ")) return outcome.substr(2);
  throw Error("OpenOCD reports a failure{}", first_complaint(log));
}

std::string OpenOcd::offer_file(std::string_view bytes) {
  const fs::path file = fs::absolute(folder_.path()) / "data";
  write_file(file, bytes);
  return tcl_word(file.string());
}

}  // namespace hinoki::flash
