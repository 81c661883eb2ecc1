// What crosses between a simulated board and the host, through named queues.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace hinoki::simulator {

using Duration = std::chrono::nanoseconds;

enum class Level : std::uint8_t { low, high, floating };

struct Volts {
  double value = 0;

  bool operator==(const Volts&) const = default;
};

/// `mark` is a parity bit that is always 1, and `space` one that is always 0.
enum class Parity : std::uint8_t { none, even, odd, mark, space };

/// How one end of a serial line frames bytes.
struct LineFormat {
  double baud = 0;
  unsigned data_bits = 8;
  Parity parity = Parity::none;
  unsigned stop_bits = 1;

  bool operator==(const LineFormat&) const = default;
};

/// Sets up the host's end of a serial line.
struct TerminalSettings {
  /// A rate of 0 follows the UART's, and without a format the terminal follows it in everything.
  std::optional<LineFormat> format{};
  /// Holds each byte back until the UART has room for it, so no input is lost. Without this the
  /// terminal sends at the line's rate regardless, and a slow reader is overrun.
  bool patient = true;
  /// The host gets each byte as the program hands it to the UART, so that no last word is lost.
  /// From any other port, it gets a byte when the stop bit has left.
  bool is_console = false;
  /// The run stops if the UART is used in another format. Without this, each end makes what it can
  /// of the other's bits, and the UART reports parity and framing errors.
  bool strict = true;

  bool operator==(const TerminalSettings&) const = default;
};

enum class QueueKind : std::uint8_t {
  bytes,     ///< Strings, which are pieces of one stream. The host may also send TerminalSettings.
  frames,    ///< Strings, each of which is a whole.
  levels,    ///< Levels.
  voltages,  ///< Volts.
};

using Payload = std::variant<std::string, Level, Volts, TerminalSettings>;

struct Message {
  /// Virtual time, from the creation of the machine.
  Duration time{};
  Payload payload;

  bool operator==(const Message&) const = default;
};

struct QueueInfo {
  std::string name;
  QueueKind kind;
};

}  // namespace hinoki::simulator
