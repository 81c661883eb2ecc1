#pragma once

#include <cstdint>
#include <string>

namespace hinoki::virtual_board {

/// The receiving end of XMODEM, with plain checksums and both sizes of block. It does no I/O: each
/// call returns what to send.
class XmodemReceiver {
 public:
  enum class State : std::uint8_t { receiving, finished, failed };

  static std::string invitation();
  std::string take(char byte);
  /// Called after each second in which nothing came.
  std::string notice_silence();

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] const std::string& data() const { return data_; }

 private:
  std::string take_block(const std::string& block);
  std::string give_up();

  State state_ = State::receiving;
  std::string block_;
  std::string data_;
  std::uint8_t last_number_ = 0;
  unsigned silent_seconds_ = 0;
  // After a byte that starts no block, nothing can be trusted until the line is quiet.
  bool purging_ = false;
};

}  // namespace hinoki::virtual_board
