#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "link/connection.h"

namespace hinoki::link {

/// The numbers of the Z packet.
enum class Breakpoint : std::uint8_t { software, hardware, write, read, access };

/// Plays GDB's part towards a server: QEMU, OpenOCD or a stub. A failed request throws Error.
class Client {
 public:
  explicit Client(std::unique_ptr<Stream> stream) : connection_(std::move(stream)) {}

  /// Sends a packet and returns the reply, whatever it is.
  std::string request(std::string_view packet, Duration timeout = std::chrono::seconds(60));
  void request_ok(std::string_view packet);

  std::string read_memory(std::uint32_t address, std::size_t size);
  void write_memory(std::uint32_t address, std::string_view bytes);
  void insert(Breakpoint kind, std::uint32_t address, std::uint32_t size = 2);
  void remove(Breakpoint kind, std::uint32_t address, std::uint32_t size = 2);
  /// Runs a `monitor` command and returns what it printed.
  std::string monitor(std::string_view command);

  /// These three return at once, and wait_for_stop() gives the outcome.
  void resume() { connection_.send("c"); }
  void step() { connection_.send("s"); }
  void interrupt() { connection_.stream().write(interrupt_request); }
  /// The stop reply, or nothing after `timeout`.
  std::optional<std::string> wait_for_stop(Duration timeout);

  Connection& connection() { return connection_; }

  /// Receives the text of O packets.
  std::function<void(std::string_view)> on_output;
  /// Is told false before each request, and true once it has been answered.
  std::function<void(bool)> on_idle = [](bool) {};

 private:
  Connection connection_;
};

}  // namespace hinoki::link
