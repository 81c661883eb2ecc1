#include "link/packet.h"

#include <strings.h>

#include <algorithm>
#include <charconv>

#include "support/error.h"

namespace hinoki::link {
namespace {

constexpr std::size_t longest_payload = 1 << 20;
constexpr char escape_byte = '}';
constexpr char escape_mask = 0x20;

std::string checksum_of(std::string_view payload) {
  unsigned sum = 0;
  for (const unsigned char byte : payload) sum += byte;
  return fmt::format("{:02x}", sum & 0xff);
}

Message::Kind kind_of_lone_byte(char byte) {
  switch (byte) {
    case '+':
      return Message::Kind::ack;
    case '-':
      return Message::Kind::nak;
    case '\x03':
      return Message::Kind::interrupt;
    default:
      return Message::Kind::stray_byte;
  }
}

}  // namespace

std::string to_hex(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : bytes) text += {digits[byte >> 4], digits[byte & 15]};
  return text;
}

std::string from_hex(std::string_view digits) {
  std::string bytes;
  for (std::string_view rest = digits; !rest.empty(); rest.remove_prefix(2)) {
    std::uint8_t byte = 0;
    if (rest.size() < 2 ||
        std::from_chars(rest.begin(), rest.begin() + 2, byte, 16).ptr != rest.begin() + 2) {
      throw Error("expected hexadecimal bytes in a GDB packet, not '{}'", digits.substr(0, 40));
    }
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

std::uint32_t take_hex(std::string_view& text) {
  // GDB sign-extends some addresses to 64 bits.
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, 16);
  if (error != std::errc{}) {
    throw Error("expected a number in a GDB packet, not '{}'", text.substr(0, 40));
  }
  text.remove_prefix(std::min<std::size_t>(end - text.begin() + 1, text.size()));
  return static_cast<std::uint32_t>(value);
}

std::string word_to_bytes(std::uint32_t word, bool big_endian) {
  std::string bytes;
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
  if (big_endian) std::ranges::reverse(bytes);
  return bytes;
}

std::uint32_t bytes_to_word(std::string_view bytes, bool big_endian) {
  std::uint32_t word = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    word =
        word << 8 | static_cast<std::uint8_t>(bytes[big_endian ? index : bytes.size() - 1 - index]);
  }
  return word;
}

std::string escape_binary(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) {
    if (byte == '$' || byte == '#' || byte == '*' || byte == escape_byte) {
      text += {escape_byte, static_cast<char>(byte ^ escape_mask)};
    } else {
      text += byte;
    }
  }
  return text;
}

std::string unescape_binary(std::string_view text) {
  std::string bytes;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const bool escaped = text[index] == escape_byte && index + 1 < text.size();
    bytes += escaped ? static_cast<char>(text[++index] ^ escape_mask) : text[index];
  }
  return bytes;
}

std::string frame_packet(std::string_view payload) {
  return fmt::format("${}#{}", payload, checksum_of(payload));
}

std::optional<Message> PacketDecoder::feed(char byte) {
  if (byte == '$') {
    state_ = State::payload;
    payload_.clear();
    checksum_.clear();
  } else if (state_ == State::outside) {
    return Message{kind_of_lone_byte(byte), {byte}};
  } else if (state_ == State::checksum) {
    checksum_ += byte;
    if (checksum_.size() == 2) {
      state_ = State::outside;
      const bool sound = strcasecmp(checksum_.c_str(), checksum_of(payload_).c_str()) == 0;
      return Message{sound ? Message::Kind::packet : Message::Kind::damaged_packet, payload_};
    }
  } else if (byte == '#') {
    state_ = State::checksum;
  } else if (payload_.size() < longest_payload) {
    payload_ += byte;
  } else {
    state_ = State::outside;
    return Message{Message::Kind::damaged_packet, ""};
  }
  return std::nullopt;
}

std::string expand_runs(std::string_view payload) {
  constexpr int count_offset = 29;
  std::string text;
  for (std::size_t index = 0; index < payload.size(); ++index) {
    if (payload[index] == '*' && !text.empty() && index + 1 < payload.size()) {
      text.append(std::max(payload[++index] - count_offset, 0), text.back());
    } else {
      text += payload[index];
    }
  }
  return text;
}

}  // namespace hinoki::link
