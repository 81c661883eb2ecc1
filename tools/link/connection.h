#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "link/packet.h"
#include "link/stream.h"

namespace hinoki::link {

/// What receive() returns for GDB's Ctrl-C, which is a lone byte and not a packet.
inline constexpr std::string_view interrupt_request = "\x03";

/// Either end of a link that speaks GDB's remote protocol. It sees to acknowledgements.
class Connection {
 public:
  explicit Connection(std::unique_ptr<Stream> stream) : stream_(std::move(stream)) {}

  /// Does not wait for the acknowledgement: receive() sends the packet again if it is refused.
  void send(std::string_view payload);
  /// The next packet's payload, or nothing after `timeout`. Throws LinkLost.
  std::optional<std::string> receive(Duration timeout);

  Stream& stream() const { return *stream_; }

 private:
  std::unique_ptr<Stream> stream_;
  PacketDecoder decoder_;
  std::string unacknowledged_;
};

}  // namespace hinoki::link
