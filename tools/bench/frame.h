#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string_view>

namespace hinoki::bench {

/// The fields of an Ethernet frame that the hub looks at. Any beyond the frame's end is 0.
class Frame {
 public:
  explicit Frame(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool is_arp() const { return number(12, 2) == 0x0806; }
  [[nodiscard]] bool is_arp_request() const { return is_arp() && number(20, 2) == 1; }
  [[nodiscard]] bool is_ip() const { return number(12, 2) == 0x0800; }
  /// These two are for ARP and IP alike.
  [[nodiscard]] std::uint32_t sender() const { return number(is_arp() ? 28 : 26, 4); }
  [[nodiscard]] std::uint32_t target() const { return number(is_arp() ? 38 : 30, 4); }

  [[nodiscard]] bool is_later_fragment() const { return (number(20, 2) & 0x1FFF) != 0; }
  [[nodiscard]] bool is_icmp() const { return carries(1); }
  [[nodiscard]] bool is_tcp() const { return carries(6); }
  [[nodiscard]] bool is_udp() const { return carries(17); }
  [[nodiscard]] std::uint16_t sender_port() const { return number(payload(), 2); }
  [[nodiscard]] std::uint16_t target_port() const { return number(payload() + 2, 2); }
  [[nodiscard]] bool opens_connection() const {
    constexpr unsigned syn = 0x02, ack = 0x10;
    return is_tcp() && (number(payload() + 13, 1) & (syn | ack)) == syn;
  }

 private:
  [[nodiscard]] bool carries(unsigned protocol) const {
    return is_ip() && !is_later_fragment() && number(23, 1) == protocol;
  }
  [[nodiscard]] std::size_t payload() const { return 14 + std::size_t{4} * (number(14, 1) & 0xF); }
  [[nodiscard]] std::uint32_t number(std::size_t at, std::size_t size) const {
    if (at + size > bytes_.size()) return 0;
    std::uint32_t value = 0;
    for (const unsigned char byte : bytes_.substr(at, size)) value = value << 8 | byte;
    return value;
  }

  std::string_view bytes_;
};

inline std::string address_text(std::uint32_t address) {
  return fmt::format("{}.{}.{}.{}", address >> 24, address >> 16 & 255, address >> 8 & 255,
                     address & 255);
}

}  // namespace hinoki::bench
