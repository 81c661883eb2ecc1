#pragma once

#include <memory>
#include <optional>
#include <string>

#include "link/client.h"

namespace hinoki::gdb {

/// Why the stub has taken control. These are GDB's numbers for the signals.
enum class StubSignal : std::uint8_t { interrupt = 2, delay_slot = 4, trap = 5, fault = 11 };

/// Parts what a running program prints from the stub's announcement of a stop, which is the byte
/// FF, never found in text, and then a stop reply.
class StopScanner {
 public:
  /// Appends to `console` the bytes that are known not to belong to an announcement.
  std::optional<StubSignal> feed(char byte, std::string& console);

 private:
  std::string held_;
};

/// The serial line to the stub of sdk/services/gdb, which the program's console shares.
class StubLink {
 public:
  explicit StubLink(std::unique_ptr<link::Stream> port) : client_(std::move(port)) {}

  /// Stops the program, if there is one. Whether a stub of our version then answers.
  bool find_stub(link::Duration timeout);

  /// For a stopped board.
  link::Client& client() { return client_; }
  void resume();
  void interrupt() { client_.interrupt(); }
  std::optional<StubSignal> wait(link::Duration timeout);
  std::string take_console() { return std::exchange(console_, {}); }

  link::Stream& port() { return client_.connection().stream(); }

 private:
  link::Client client_;
  StopScanner scanner_;
  std::string console_;
};

}  // namespace hinoki::gdb
