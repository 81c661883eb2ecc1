#include "virtual_board/qtest_bus.h"

#include <utility>

#include "link/packet.h"

namespace hinoki::virtual_board {
namespace {

char size_letter(unsigned size) { return size == 4 ? 'l' : "bw"[size - 1]; }

std::string from_base64(std::string_view text) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  unsigned bits = 0;
  unsigned count = 0;
  for (const char digit : text.substr(0, text.find_first_of("=\n"))) {
    bits = bits << 6 | digits.find(digit);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

}  // namespace

std::string QtestBus::request(const std::string& line) {
  link_->write(line + "\n");
  const auto reply = link_->read_until("\n", std::chrono::seconds(60));
  if (!reply || !reply->starts_with("OK")) throw Error("QEMU refused '{}'", line.substr(0, 40));
  return reply->substr(3);
}

std::uint32_t QtestBus::read(std::uint32_t address, unsigned size) {
  flush();
  return std::stoul(request(fmt::format("read{} {:#x}", size_letter(size), address)), nullptr, 16);
}

void QtestBus::write(std::uint32_t address, std::uint32_t value, unsigned size) {
  flush();
  request(fmt::format("write{} {:#x} {:#x}", size_letter(size), address, value));
}

// QEMU would send a hexadecimal reply with one system call for each byte.
std::string QtestBus::read_block(std::uint32_t address, std::size_t size) {
  flush();
  return from_base64(request(fmt::format("b64read {:#x} {}", address, size)));
}

void QtestBus::write_block(std::uint32_t address, std::string_view bytes) {
  constexpr std::size_t longest_run = 1024;
  if (address != held_address_ + held_.size() || held_.size() >= longest_run) flush();
  if (held_.empty()) held_address_ = address;
  held_ += bytes;
}

void QtestBus::flush() {
  if (held_.empty()) return;
  const std::string bytes = std::exchange(held_, {});
  request(fmt::format("write {:#x} {} 0x{}", held_address_, bytes.size(), link::to_hex(bytes)));
}

}  // namespace hinoki::virtual_board
