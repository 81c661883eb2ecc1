// Byte streams over sockets, ptys and serial ports. Every wait has a bound and ends on a signal.
#pragma once

#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "support/error.h"

namespace hinoki::link {

using Clock = std::chrono::steady_clock;
using Duration = std::chrono::milliseconds;

/// The other side has gone: end of file, a reset connection or an unplugged adapter.
class LinkLost : public Error {
 public:
  using Error::Error;
};

class TimedOut : public Error {
 public:
  using Error::Error;
};

/// The time until `deadline`, or 0 once it has passed.
Duration time_left(Clock::time_point deadline);

/// Waits until one of `descriptors` can be read or has ended. Negative ones are ignored.
bool wait_readable(std::initializer_list<int> descriptors, Duration timeout);

class Stream {
 public:
  /// Takes over `descriptor` and makes it non-blocking. Messages use `name`.
  Stream(int descriptor, std::string name);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream();

  /// Returns what has arrived, once there is anything; empty after `timeout`. Throws LinkLost.
  std::string read_some(Duration timeout);
  std::optional<std::uint8_t> read_byte(Duration timeout);
  /// Throws TimedOut, and then keeps what did arrive for the next read.
  std::string read_exactly(std::size_t count, Duration timeout);
  /// Returns everything up to and including `marker`, or nothing after `timeout`, and then keeps
  /// what did arrive for the next read.
  std::optional<std::string> read_until(std::string_view marker, Duration timeout);
  /// Makes `bytes` the next to be read.
  void unread(std::string_view bytes) { buffer_.insert(0, bytes); }
  void discard_input();

  /// Throws TimedOut if the other side takes nothing for `timeout`, or LinkLost.
  void write(std::string_view bytes, Duration timeout = std::chrono::seconds(60));
  /// Writes what fits without waiting, and returns how much that was.
  std::size_t write_some(std::string_view bytes);

  /// For wait_readable(), which does not see bytes that are already buffered.
  int descriptor() const { return descriptor_; }
  bool has_buffered_input() const { return !buffer_.empty(); }
  const std::string& name() const { return name_; }

 private:
  bool fill(Duration timeout);

  int descriptor_;
  bool is_socket_;
  std::string name_;
  std::string buffer_;
};

/// A serial port, or the terminal side of a pty, at 8N1 without flow control.
class SerialPort : public Stream {
 public:
  /// The Error for a missing, busy or forbidden port says what to do about it.
  SerialPort(const std::string& device, unsigned baud);

  /// Takes effect once everything written so far has left.
  void set_baud(unsigned baud);
};

/// The board's end of a virtual serial cable. Programs may open and close path() at will.
class Pty : public Stream {
 public:
  Pty();

  const std::string& path() const { return path_; }
  /// The rate that the other end has set.
  unsigned baud() const;

 private:
  std::string path_;
  // Held open, since the kernel would otherwise report a hang-up between two users.
  std::unique_ptr<Stream> terminal_;
};

/// A TCP server on the loopback interface.
class Listener {
 public:
  /// Port 0 picks a free one.
  explicit Listener(std::uint16_t port = 0);

  std::uint16_t port() const { return port_; }
  int descriptor() const { return socket_.descriptor(); }
  /// Null after `timeout`.
  std::unique_ptr<Stream> accept(Duration timeout);

 private:
  Stream socket_;
  std::uint16_t port_;
};

/// Connects to a server on the loopback interface, which has `timeout` to start listening.
std::unique_ptr<Stream> connect_loopback(std::uint16_t port, Duration timeout);

/// Two connected sockets, for a thread or a child process. Both close on exec.
std::pair<std::unique_ptr<Stream>, std::unique_ptr<Stream>> socket_pair(const std::string& name);

}  // namespace hinoki::link
