#include "link/connection.h"

namespace hinoki::link {

void Connection::send(std::string_view payload) {
  unacknowledged_ = frame_packet(payload);
  stream_->write(unacknowledged_);
}

std::optional<std::string> Connection::receive(Duration timeout) {
  const auto deadline = Clock::now() + timeout;
  do {
    const std::string bytes = stream_->read_some(time_left(deadline));
    for (std::size_t index = 0; index < bytes.size(); ++index) {
      const std::optional<Message> message = decoder_.feed(bytes[index]);
      if (!message) continue;
      switch (message->kind) {
        case Message::Kind::packet:
          try {
            stream_->write("+");
          } catch (const LinkLost&) {  // NOLINT(bugprone-empty-catch): its last words still count
          }
          [[fallthrough]];
        case Message::Kind::interrupt:
          stream_->unread(std::string_view(bytes).substr(index + 1));
          return message->text;
        case Message::Kind::damaged_packet:
          stream_->write("-");
          break;
        case Message::Kind::nak:
          stream_->write(unacknowledged_);
          break;
        case Message::Kind::ack:
          unacknowledged_.clear();
          break;
        case Message::Kind::stray_byte:
          break;
      }
    }
  } while (Clock::now() < deadline);
  return std::nullopt;
}

}  // namespace hinoki::link
