#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

struct Slirp;

namespace hinoki::bench {

/// libslirp: a router with DHCP and DNS, which turns frames into the host's own sockets and back.
/// It needs no root. Addresses are in the host's byte order.
class HostNetwork {
 public:
  /// It takes two more addresses among the 256 around the board's.
  explicit HostNetwork(std::uint32_t board_address);
  HostNetwork(const HostNetwork&) = delete;
  HostNetwork& operator=(const HostNetwork&) = delete;
  ~HostNetwork();

  [[nodiscard]] std::uint32_t board_address() const { return board_address_; }
  /// To the board, this is the router, and also the host's loopback interface.
  [[nodiscard]] std::uint32_t host_address() const { return host_address_; }

  /// Listens on the loopback interface. Gives the host's port, which is a free one for 0.
  std::uint16_t forward(bool is_udp, std::uint16_t host_port, std::uint16_t board_port);

  void receive(const std::string& frame, std::chrono::nanoseconds now);
  /// Serves the host's sockets and the timers, without waiting.
  void poll(std::chrono::nanoseconds now);
  std::vector<std::string> take_frames() { return std::exchange(frames_, {}); }

 private:
  [[nodiscard]] std::vector<int> descriptors() const;

  std::uint32_t board_address_;
  std::uint32_t host_address_;
  std::chrono::nanoseconds now_{};
  std::vector<std::string> frames_;
  Slirp* slirp_;
};

}  // namespace hinoki::bench
