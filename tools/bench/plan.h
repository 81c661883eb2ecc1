#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "project/table.h"

namespace hinoki::bench {

/// Where --serial leads a port.
struct SerialPlan {
  enum class Kind : std::uint8_t { pty, tcp, file };

  /// Throws UsageError unless `text` is PORT=pty:PATH, PORT=tcp:NUMBER or PORT=file:PATH.
  static SerialPlan parse(const std::string& text);

  unsigned port;
  Kind kind;
  fs::path path;
  std::uint16_t tcp_port;
};

/// A port that --forward leads to the board.
struct ForwardPlan {
  /// Throws UsageError unless `text` is [udp:]HOST_PORT:[ADDRESS:]PORT.
  static ForwardPlan parse(const std::string& text);

  bool is_udp;
  std::uint16_t host_port;
  std::uint16_t board_port;
  /// For a board that does not announce its own; otherwise 0.
  std::uint32_t address;
};

struct NetworkPlan {
  std::vector<ForwardPlan> forwards;
  /// Whether the board may reach whatever the host can.
  bool online = false;
  fs::path pcap;

  [[nodiscard]] bool has_options() const { return !forwards.empty() || online || !pcap.empty(); }
};

/// What is wired to a simulated board, and what ties it to the host.
struct Plan {
  /// The run ends after this much virtual time.
  std::optional<std::chrono::nanoseconds> duration;
  std::vector<SerialPlan> serial;
  /// The port ID of the console.
  unsigned console_port = 1;
  fs::path vcd;
  NetworkPlan network;

  /// The [[part]] tables, and the folder from which their paths count.
  std::vector<project::Table> parts;
  fs::path folder;
  /// Where memories that name no file are kept between runs. If empty, no memory is kept.
  fs::path kept_folder;
  /// The app's partition of the board's own flash, which is kept there too.
  std::uint32_t partition_start = 0;
  std::uint32_t partition_size = 0;

  /// Whether the command line asks for anything, which only our simulator can give.
  [[nodiscard]] bool has_options() const {
    return duration || !serial.empty() || !vcd.empty() || network.has_options();
  }
};

}  // namespace hinoki::bench
