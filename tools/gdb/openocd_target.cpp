#include "gdb/openocd_target.h"

#include <fcntl.h>

#include <array>

#include "support/status.h"
#include "support/text.h"

namespace hinoki::gdb {
namespace {

constexpr unsigned core_register_count = 17;
// OpenOCD's numbers for MSP, PSP, PRIMASK and CONTROL, which we show next. The last two are bytes.
constexpr std::array<unsigned, 4> system_registers = {17, 18, 20, 23};
constexpr std::uint32_t end_of_code_region = 0x2000'0000;

// A breakpoint cannot be written into flash, so it takes one of the CPU's comparators.
link::Breakpoint possible_kind(link::Breakpoint kind, std::uint32_t address) {
  return kind == link::Breakpoint::software && address < end_of_code_region
             ? link::Breakpoint::hardware
             : kind;
}

}  // namespace

OpenOcdTarget::OpenOcdTarget(const cpu::Cpu& cpu, std::vector<std::string> command,
                             std::unique_ptr<link::Stream> console)
    : RemoteTarget(cpu), console_(std::move(console)) {
  command.insert(command.end(), {"-c", "bindto 127.0.0.1", "-c", "gdb_port 0", "-c",
                                 "poll_period 10", "-c", "gdb_report_data_abort enable"});
  process_ = std::make_unique<Process>(command, Launch{.output = Stream::pipe,
                                                       .errors = Stream::same_as_output,
                                                       .on_interrupt = OnInterrupt::shield_child});
  log_ = std::make_unique<link::Stream>(fcntl(process_->output(), F_DUPFD_CLOEXEC, 0), "OpenOCD");
  auto link = link::connect_loopback(await_port(), std::chrono::seconds(60));
  // OpenOCD takes a connection for GDB's only if it starts like GDB's.
  link->write("+");
  attach(std::move(link));
  client().monitor("reset halt");
  // By default a step first lets pending handlers run, and they may switch tasks.
  // The target behind an ST-Link lacks this command, and leaves stepping to the probe.
  client().monitor("if {[info commands cortex_m] ne {}} {cortex_m maskisr steponly}");
}

std::uint16_t OpenOcdTarget::await_port() {
  constexpr std::string_view marker = "Listening on port ";
  std::string printed;
  try {
    while (const auto line = log_->read_until("\n", std::chrono::minutes(2))) {
      printed += "\n  " + replace_all(*line, "\n", "");
      const std::size_t found = line->find(marker);
      if (found != std::string::npos && line->find("for gdb") != std::string::npos) {
        return std::stoi(line->substr(found + marker.size()));
      }
    }
  } catch (const link::LinkLost&) {
    process_->wait();
  }
  throw Error("OpenOCD did not start its GDB server. It said:{}", printed);
}

runner::Registers OpenOcdTarget::read_registers() {
  runner::Registers registers = RemoteTarget::read_registers();
  registers.resize(core_register_count);
  for (const unsigned number : system_registers) {
    const std::string digits = client().request(fmt::format("p{:x}", number));
    registers.push_back(link::bytes_to_word(link::from_hex(digits), false));
  }
  return registers;
}

void OpenOcdTarget::write_register(unsigned number, std::uint32_t value) {
  if (number >= core_register_count + system_registers.size()) {
    throw Error("there is no register {}", number);
  }
  std::string bytes = link::word_to_bytes(value, false);
  if (number >= core_register_count + 2) bytes.resize(1);
  if (number >= core_register_count) number = system_registers.at(number - core_register_count);
  client().request_ok(fmt::format("P{:x}={}", number, link::to_hex(bytes)));
}

bool OpenOcdTarget::insert(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) {
  return RemoteTarget::insert(possible_kind(kind, address), address, size);
}

void OpenOcdTarget::remove(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) {
  RemoteTarget::remove(possible_kind(kind, address), address, size);
}

void OpenOcdTarget::restart(std::uint32_t /*entry*/) { client().monitor("reset halt"); }

std::optional<runner::Stop> OpenOcdTarget::wait() {
  for (const std::string& line : split(log_->read_some({}), '\n')) detail(line);
  const std::optional<runner::Stop> stop = RemoteTarget::wait();
  if (stop && console_) {
    // The console comes by another way, and may be a little behind.
    constexpr link::Duration lag{30};
    for (std::string more; !(more = console_->read_some(lag)).empty();) output_ += more;
  }
  return stop;
}

void OpenOcdTarget::send_console(std::string_view bytes) {
  if (!console_) throw Error("the console is not connected; name it with --port");
  console_->write(bytes);
}

std::string OpenOcdTarget::take_console() {
  return std::exchange(output_, {}) + (console_ ? console_->read_some({}) : "");
}

std::string OpenOcdTarget::forward(std::string_view packet,
                                   const std::function<void(std::string_view)>& print) {
  client().on_output = print;
  std::string reply = client().request(packet, std::chrono::minutes(10));
  client().on_output = nullptr;
  return reply;
}

}  // namespace hinoki::gdb
