#include "virtual_board/xmodem_receiver.h"

#include <utility>

#include "virtual_board/flash_terms.h"

namespace hinoki::virtual_board {
namespace {

constexpr char soh = 0x01;
constexpr char stx = 0x02;
constexpr char eot = 0x04;
constexpr char ack = 0x06;
constexpr char nak = 0x15;
constexpr char can = 0x18;

}  // namespace

std::string XmodemReceiver::invitation() { return {nak}; }

std::string XmodemReceiver::take(char byte) {
  silent_seconds_ = 0;
  if (block_.empty() && byte == can && !purging_) return give_up();
  if (purging_) return "";
  if (block_.empty() && byte == eot) {
    state_ = State::finished;
    return {ack};
  }
  if (block_.empty() && byte != soh && byte != stx) {
    purging_ = true;
    return "";
  }
  block_ += byte;
  const std::size_t content_size = block_.front() == soh ? 128 : 1024;
  return block_.size() == content_size + 4 ? take_block(std::exchange(block_, {})) : "";
}

std::string XmodemReceiver::take_block(const std::string& block) {
  constexpr std::size_t most_data = 128 << 20;
  const auto number = static_cast<std::uint8_t>(block[1]);
  const std::string_view content = std::string_view(block).substr(3, block.size() - 4);
  if (block[2] != static_cast<char>(~number) ||
      block.back() != static_cast<char>(sum_of(content))) {
    return {nak};
  }
  if (number == last_number_) return {ack};
  if (number != static_cast<std::uint8_t>(last_number_ + 1) || data_.size() > most_data) {
    return give_up();
  }
  last_number_ = number;
  data_ += content;
  return {ack};
}

std::string XmodemReceiver::notice_silence() {
  if (++silent_seconds_ >= 60) return give_up();
  if (block_.empty() && !purging_ && silent_seconds_ % 10 != 0) return "";
  block_.clear();
  purging_ = false;
  return {nak};
}

std::string XmodemReceiver::give_up() {
  state_ = State::failed;
  return {can, can};
}

}  // namespace hinoki::virtual_board
