#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "virtual_board/resident_loader.h"

namespace hinoki::virtual_board {

/// The program in an H8/3069F's boot ROM.
class BootProgramModel : public ResidentLoader {
 public:
  BootProgramModel(std::span<std::uint8_t> flash, std::uint32_t clock_hz)
      : user_area_(flash), clock_hz_(clock_hz) {}

  std::string receive(std::string_view bytes, unsigned baud) override;

 private:
  // Those from awaiting_device on are the chip's own status codes.
  enum class State : std::uint8_t {
    measuring,
    awaiting_55,
    confirming_rate,
    lost,
    awaiting_device = 0x11,
    awaiting_clock_mode = 0x12,
    awaiting_rate = 0x13,
    awaiting_erase_all = 0x1f,
    awaiting_selection = 0x3f,
    awaiting_data = 0x4f,
    awaiting_block = 0x5f,
  };

  std::string take(std::uint8_t byte, unsigned baud);
  [[nodiscard]] bool accepts(std::uint8_t command) const;
  [[nodiscard]] bool frame_is_complete() const;
  std::string execute(std::string_view frame);
  std::string answer_inquiry(std::uint8_t command) const;
  std::string select_rate(std::string_view data);
  std::string program(std::string_view data);
  std::string erase_block(std::uint8_t block);
  std::string read(std::string_view data);
  std::string advance(State next);
  std::string refuse(std::uint8_t command, std::uint8_t cause);
  std::span<std::uint8_t> area(bool user);

  std::span<std::uint8_t> user_area_;
  std::vector<std::uint8_t> user_boot_area_ = std::vector<std::uint8_t>(8 << 10, 0xff);
  std::span<std::uint8_t> selected_area_;
  std::uint32_t clock_hz_;
  double rate_ = 0;
  State state_ = State::measuring;
  std::uint8_t last_error_ = 0;
  std::string frame_;
};

}  // namespace hinoki::virtual_board
