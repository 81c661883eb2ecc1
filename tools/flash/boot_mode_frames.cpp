#include "flash/boot_mode_frames.h"

#include <cmath>

#include "flash/bytes.h"
#include "link/packet.h"

namespace hinoki::flash::boot_mode {
namespace {

constexpr std::uint8_t acknowledged = 0x06;
constexpr std::uint8_t refused = 0x80;
constexpr std::uint8_t bad_sum = 0x11;

std::string_view refusal_text(std::uint8_t code) {
  switch (code) {
    case 0x21:
      return "wrong device code";
    case 0x22:
      return "wrong clock mode";
    case 0x24:
      return "it cannot make this baud rate";
    case 0x25:
    case 0x26:
    case 0x27:
      return "the clock_hz setting is out of its range";
    case 0x28:
    case 0x2a:
    case 0x2b:
      return "bad address";
    case 0x51:
      return "the flash did not erase";
    case 0x53:
      return "the flash did not take the data";
    case 0x54:
      return "the flash is not ready for writing";
    default:
      return "unknown cause";
  }
}

std::string_view take(std::string_view& data, std::size_t count) {
  if (data.size() < count) throw Error("the chip's reply is cut short");
  const std::string_view front = data.substr(0, count);
  data.remove_prefix(count);
  return front;
}

std::uint32_t take_number(std::string_view& data, std::size_t width) {
  return link::bytes_to_word(take(data, width), true);
}

// The byte that opens a successful reply.
std::uint8_t reply_code(Command command) {
  const auto code = static_cast<std::uint8_t>(command);
  if (command == Command::read) return code;
  return code >> 4 == 2 ? code + 0x10 : acknowledged;
}

}  // namespace

std::string encode(Command command, std::string_view data) {
  std::string frame(1, static_cast<char>(command));
  if (data.empty()) return frame;
  if (command != Command::program) frame += static_cast<char>(data.size());
  frame += data;
  return frame + static_cast<char>(-sum_of(frame));
}

std::optional<std::string> decode_reply(Command command, std::string_view received) {
  if (received.empty()) return std::nullopt;
  const auto code = static_cast<std::uint8_t>(command);
  const auto first = static_cast<std::uint8_t>(received[0]);
  if (first == refused) throw Error("the chip did not expect command {:#04x}", code);
  if (first == (refused | code)) {
    if (received.size() < 2) return std::nullopt;
    const auto cause = static_cast<std::uint8_t>(received[1]);
    if (cause == bad_sum) throw Damaged("the chip keeps receiving damaged data");
    throw Error("the chip refused command {:#04x}: {} ({:#04x})", code, refusal_text(cause), cause);
  }
  if (first != reply_code(command)) {
    throw Error("the chip answered command {:#04x} with {:#04x}", code, first);
  }
  if (first == acknowledged) return "";

  constexpr std::size_t longest_data = 64 << 10;
  const std::size_t header = command == Command::read ? 5 : 2;
  if (received.size() < header) return std::nullopt;
  const std::size_t size = link::bytes_to_word(received.substr(1, header - 1), true);
  if (size > longest_data) throw Error("the chip announced a reply of {} bytes", size);
  if (received.size() <= header + size) return std::nullopt;
  if (sum_of(received.substr(0, header + size + 1)) != 0) {
    throw Damaged("the chip's replies keep arriving damaged");
  }
  return std::string(received.substr(header, size));
}

std::vector<Device> parse_devices(std::string_view data) {
  std::vector<Device> devices(take_number(data, 1));
  for (Device& device : devices) {
    std::string_view entry = take(data, take_number(data, 1));
    device.code = take(entry, 4);
    device.name = entry;
  }
  return devices;
}

std::vector<Range> parse_areas(std::string_view data) {
  std::vector<Range> areas(take_number(data, 1));
  for (Range& area : areas) {
    area.start = take_number(data, 4);
    const std::uint32_t last = take_number(data, 4);
    if (last < area.start) throw Error("the chip reports flash that ends before it starts");
    area.size = last - area.start + 1;
    if (area.size == 0) throw Error("the chip reports flash that fills the address space");
  }
  return areas;
}

unsigned fastest_rate(std::uint32_t clock_hz) {
  // The chip accepts an error of 4%, which would leave the other end no margin.
  constexpr double tolerance = 0.02;
  for (const unsigned rate : {115200, 57600, 38400, 19200}) {
    const double divisor = clock_hz / (32.0 * rate);
    if (std::abs(divisor - std::round(divisor)) < tolerance * std::round(divisor)) return rate;
  }
  return 9600;
}

}  // namespace hinoki::flash::boot_mode
