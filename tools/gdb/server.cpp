#include "gdb/server.h"

#include "gdb/descriptions.h"
#include "gdb/execution.h"
#include "gdb/thread_locals.h"
#include "support/status.h"

namespace hinoki::gdb {
namespace {

using link::take_hex;

constexpr std::uint32_t packet_size = 0x1000;
constexpr const char* unsupported = "";
constexpr const char* failed = "E01";

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// 0 for "any thread" and "all threads".
int take_thread(std::string_view& text) {
  return text.starts_with('-') ? 0 : static_cast<int>(take_hex(text));
}

std::string document_part(const std::string& document, std::string_view request) {
  request.remove_prefix(request.find(':') + 1);
  const std::size_t offset = std::min<std::size_t>(take_hex(request), document.size());
  // Escapes may double the size.
  const std::string part = document.substr(offset, take_hex(request) / 2);
  return (offset + part.size() < document.size() ? "m" : "l") + link::escape_binary(part);
}

class Server {
 public:
  Server(link::Connection& connection, runner::Target& target, const Program& program,
         runner::Console console)
      : connection_(connection),
        target_(target),
        execution_(target, program, with_output_to_gdb(std::move(console))) {}

  Ending serve(const std::function<bool()>& watch) {
    while (!parting_) {
      if (watch()) execution_.interrupt();
      if (const std::optional<std::string> packet = receive()) {
        if (*packet == link::interrupt_request) {
          execution_.interrupt();
        } else if (const std::optional<std::string> reply = answer(*packet)) {
          send(*reply);
        }
      } else if (execution_.is_running()) {
        if (const std::optional<std::string> stop = execution_.wait()) {
          // GDB takes the thread that stopped to stay selected, even across a restart.
          selected_ = execution_.threads().current();
          send(*stop);
        }
      }
    }
    execution_.tidy();
    const std::optional<int> status = execution_.exit_status();
    return {status ? Parting::program_ended : *parting_, status.value_or(0), execution_.halt()};
  }

 private:
  runner::Console with_output_to_gdb(runner::Console console) {
    if (!console.output) console.output = [this](std::string_view text) { print(text); };
    return console;
  }

  void leave() { parting_ = parting_.value_or(killed_ ? Parting::killed : Parting::detached); }

  std::optional<std::string> receive() {
    try {
      return connection_.receive(execution_.is_running() ? link::Duration{} : runner::moment);
    } catch (const link::LinkLost&) {
      leave();
      return std::nullopt;
    }
  }

  void send(std::string_view payload) {
    try {
      connection_.send(payload);
    } catch (const link::LinkLost&) {
      leave();
    }
  }

  void print(std::string_view text) {
    constexpr std::size_t part_size = packet_size / 4;
    for (std::size_t offset = 0; offset < text.size(); offset += part_size) {
      send("O" + link::to_hex(text.substr(offset, part_size)));
    }
  }

  std::optional<std::string> answer(const std::string& packet) {
    if (packet.empty()) return unsupported;
    try {
      return dispatch(packet);
    } catch (const link::LinkLost&) {
      throw;
    } catch (const link::TimedOut&) {
      throw;
    } catch (const Error& error) {
      // GDB tries memory that may not exist as a matter of course, and says so itself.
      if (!packet.starts_with('m')) print_error(error.what());
      return failed;
    }
  }

  std::optional<std::string> dispatch(std::string_view packet) {
    std::string_view rest = packet.substr(1);
    switch (packet.front()) {
      case '!':
        return "OK";
      case '?':
        return execution_.last_stop();
      case 'H':
        if (take_prefix(rest, "g")) selected_ = take_thread(rest);
        return "OK";
      case 'T':
        return execution_.threads().exists(take_thread(rest)) ? "OK" : failed;
      case 'g':
        return read_registers();
      case 'P':
        return write_register(rest);
      case 'm':
        return read_memory(rest);
      case 'M':
      case 'X':
        return write_memory(rest, packet.front() == 'X');
      case 'Z':
      case 'z':
        return change_breakpoint(rest, packet.front() == 'Z');
      case 'c':
      case 's':
        return resume(packet.substr(0, 1));
      case 'D':
        leave();
        return "OK";
      case 'k':
        killed_ = true;
        return std::nullopt;
      case 'q':
        return query(packet);
      case 'v':
        return verb(packet);
      default:
        return unsupported;
    }
  }

  std::string query(std::string_view packet) {
    if (packet.starts_with("qSupported")) {
      return fmt::format("PacketSize={:x};qXfer:features:read+;qXfer:threads:read+{}", packet_size,
                         target_.programs_flash() ? ";qXfer:memory-map:read+" : "");
    }
    Threads& threads = execution_.threads();
    if (packet == "qC") return fmt::format("QC{:x}", threads.current());
    // So that GDB leaves the program running when it quits.
    if (packet == "qAttached") return "1";
    if (take_prefix(packet, "qXfer:features:read:")) {
      return document_part(describe_registers(target_.cpu(), threads.cpu_registers().size()),
                           packet);
    }
    if (take_prefix(packet, "qXfer:threads:read:")) {
      return document_part(describe_threads(has_exited() ? std::vector<Thread>{} : threads.list()),
                           packet);
    }
    if (packet.starts_with("qXfer:memory-map:") || packet.starts_with("qCRC:")) {
      return target_.forward(packet, {});
    }
    if (take_prefix(packet, "qRcmd,")) return monitor(link::from_hex(packet));
    return unsupported;
  }

  std::optional<std::string> verb(std::string_view packet) {
    if (packet == "vCont?") return "vCont;c;C;s;S";
    if (take_prefix(packet, "vCont;")) return resume(packet);
    if (packet.starts_with("vKill")) {
      killed_ = true;
      return "OK";
    }
    if (packet.starts_with("vRun")) {
      restart();
      selected_ = 0;
      // GDB numbers threads as it meets them, and its numbers should be the tasks' IDs again.
      return "T05thread:1;";
    }
    if (packet.starts_with("vFlash")) {
      loaded_bytes_ += packet.size();
      return target_.forward(packet, {});
    }
    return unsupported;
  }

  bool has_exited() const { return killed_ || execution_.last_stop().starts_with('W'); }

  // More than a variable or the arguments of a call.
  bool has_loaded() const { return loaded_bytes_ > 512; }

  void restart() {
    loaded_bytes_ = 0;
    killed_ = false;
    execution_.restart();
  }

  std::string monitor(std::string_view command) {
    if (command == "restart") {
      if (has_loaded()) execution_.read_program();
      restart();
    } else if (command == "input" || command.starts_with("input ")) {
      target_.send_console(
          fmt::format("{}\r", command.substr(std::min<std::size_t>(6, command.size()))));
    } else {
      const std::string reply = target_.forward("qRcmd," + link::to_hex(command),
                                                [this](std::string_view text) { print(text); });
      execution_.look_again();
      if (!reply.empty()) return reply;
      print(
          "monitor input TEXT   types a line on the board's console\n"
          "monitor restart      returns to the program's first instruction\n");
    }
    return "OK";
  }

  // GDB puts the action for one thread before the default for the others.
  std::optional<std::string> resume(std::string_view actions) {
    // If the CPU is at the entry already, GDB does not set the PC after `load`.
    if (has_loaded() && target_.read_registers().at(target_.cpu().pc) == execution_.entry()) {
      execution_.read_program();
      restart();
    }
    loaded_bytes_ = 0;
    if (actions.starts_with('s') || actions.starts_with('S')) {
      const std::size_t colon = actions.find_first_of(":;");
      const bool names_thread = colon != std::string_view::npos && actions[colon] == ':';
      actions.remove_prefix(colon + 1);
      execution_.step(names_thread ? take_thread(actions) : 0);
    } else {
      execution_.resume();
    }
    return std::nullopt;
  }

  std::string read_registers() {
    Threads& threads = execution_.threads();
    std::string bytes;
    for (const std::uint32_t value : threads.registers(selected_ ? selected_ : threads.current())) {
      bytes += link::word_to_bytes(value, target_.cpu().big_endian);
    }
    return link::to_hex(bytes);
  }

  std::string write_register(std::string_view request) {
    const unsigned number = take_hex(request);
    const std::uint32_t value =
        link::bytes_to_word(link::from_hex(request), target_.cpu().big_endian);
    if (number == target_.cpu().pc && has_loaded()) execution_.read_program();
    // `load` ends like this, and expects the CPU and the devices to be fit for a start.
    if (number == target_.cpu().pc && (value & ~1U) == execution_.entry()) {
      restart();
      return "OK";
    }
    if (selected_ != 0 && selected_ != execution_.threads().current()) {
      throw Error("only the running thread's registers can be changed");
    }
    target_.write_register(number, value);
    execution_.threads().invalidate();
    return "OK";
  }

  std::string read_memory(std::string_view request) {
    const std::uint32_t address = take_hex(request);
    if (execution_.elf() != nullptr && is_thread_local_request(address)) {
      const int thread = selected_ != 0 ? selected_ : execution_.threads().current();
      return link::to_hex(
          link::word_to_bytes(thread_local_address(target_, *execution_.elf(), address, thread),
                              target_.cpu().big_endian));
    }
    return link::to_hex(target_.read_memory(address, std::min(take_hex(request), packet_size)));
  }

  std::string write_memory(std::string_view request, bool binary) {
    const std::uint32_t address = take_hex(request);
    const std::uint32_t size = take_hex(request);
    const std::string bytes = binary ? link::unescape_binary(request) : link::from_hex(request);
    if (bytes.size() != size) return failed;
    if (size != 0) target_.write_memory(address, bytes);
    loaded_bytes_ += size;
    return "OK";
  }

  std::string change_breakpoint(std::string_view request, bool insert) {
    const std::uint32_t type = take_hex(request);
    if (type > static_cast<std::uint32_t>(link::Breakpoint::access)) return unsupported;
    const auto kind = static_cast<link::Breakpoint>(type);
    const std::uint32_t address = take_hex(request);
    const std::uint32_t size = take_hex(request);
    if (insert) return execution_.insert(kind, address, size) ? "OK" : unsupported;
    execution_.remove(kind, address, size);
    return "OK";
  }

  link::Connection& connection_;
  runner::Target& target_;
  Execution execution_;
  int selected_ = 0;
  // Written since the program last ran.
  std::size_t loaded_bytes_ = 0;
  bool killed_ = false;
  std::optional<Parting> parting_;
};

}  // namespace

Ending serve(link::Connection& connection, runner::Target& target, const Program& program,
             const runner::Console& console, const std::function<bool()>& watch) {
  return Server(connection, target, program, console).serve(watch);
}

}  // namespace hinoki::gdb
