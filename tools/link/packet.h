// The framing and encodings of GDB's remote protocol, apart from any I/O.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hinoki::link {

std::string to_hex(std::string_view bytes);
/// Throws Error.
std::string from_hex(std::string_view digits);
/// Removes a hexadecimal number, and the separator after it, from `text`. Throws Error.
std::uint32_t take_hex(std::string_view& text);

std::string word_to_bytes(std::uint32_t word, bool big_endian);
/// Of one to four bytes.
std::uint32_t bytes_to_word(std::string_view bytes, bool big_endian);

/// Binary data, as the X and qXfer packets carry it.
std::string escape_binary(std::string_view bytes);
std::string unescape_binary(std::string_view text);

/// "$payload#checksum"
std::string frame_packet(std::string_view payload);

struct Message {
  enum class Kind : std::uint8_t { packet, damaged_packet, ack, nak, interrupt, stray_byte };
  Kind kind;
  /// A packet's payload, or else the byte itself.
  std::string text;
};

class PacketDecoder {
 public:
  /// Returns the message that `byte` completes.
  std::optional<Message> feed(char byte);

 private:
  enum class State : std::uint8_t { outside, payload, checksum };

  State state_ = State::outside;
  std::string payload_;
  std::string checksum_;
};

/// Undoes the run-length encoding that a server may apply to its replies.
std::string expand_runs(std::string_view payload);

}  // namespace hinoki::link
