#include "virtual_board/boot_program_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "link/packet.h"
#include "virtual_board/flash_terms.h"

namespace hinoki::virtual_board {
namespace {

using namespace std::string_literals;

constexpr std::size_t h8_page_size = 128;
constexpr std::uint32_t end_of_programming = 0xffffffff;
constexpr unsigned h8_block_count = 16;
constexpr double rate_tolerance = 0.04;
// What a real chip gives for these is unknown. The frequencies count 10 kHz.
constexpr std::string_view device_code = "3069";
constexpr std::string_view device_name = "HD64F3069";
constexpr unsigned lowest_frequency = 1000;
constexpr unsigned highest_frequency = 2500;

std::string chip_number(std::uint32_t number, std::size_t width) {
  return link::word_to_bytes(number, true).substr(4 - width);
}

std::uint32_t chip_field(std::string_view data, std::size_t offset, std::size_t width) {
  return link::bytes_to_word(data.substr(offset, width), true);
}

std::string chip_reply(std::uint8_t code, std::string_view data, std::size_t size_width = 1) {
  const std::string frame =
      chip_number(code, 1) + chip_number(data.size(), size_width).append(data);
  return frame + static_cast<char>(-sum_of(frame));
}

std::string chip_range(std::uint32_t start, std::uint32_t size) {
  return chip_number(start, 4) + chip_number(start + size - 1, 4);
}

// Eight blocks of 4 KiB, one of 32 KiB, and seven of 64 KiB.
std::pair<std::uint32_t, std::uint32_t> block_bounds(unsigned block) {
  if (block < 8) return {block << 12, 1 << 12};
  if (block == 8) return {1 << 15, 1 << 15};
  return {(block - 8) << 16, 1 << 16};
}

bool is_blank(std::span<const std::uint8_t> cells) {
  return as_text(cells).find_first_not_of('\xff') == std::string_view::npos;
}

}  // namespace

std::string BootProgramModel::receive(std::string_view bytes, unsigned baud) {
  std::string answer;
  for (const std::uint8_t byte : as_bytes(bytes)) answer += take(byte, baud);
  return answer;
}

std::string BootProgramModel::take(std::uint8_t byte, unsigned baud) {
  if (state_ == State::measuring) {
    if (byte != 0 || (baud != 9600 && baud != 19200)) return "";
    rate_ = baud;
    state_ = State::awaiting_55;
    return "\0"s;
  }
  if (state_ == State::lost || std::abs(rate_ - baud) > rate_tolerance * baud) return "";
  if (state_ == State::awaiting_55) {
    if (byte == 0) return "";
    state_ = byte == 0x55 ? State::awaiting_device : State::lost;
    return byte == 0x55 ? "\xe6" : "\xff";
  }
  if (state_ == State::confirming_rate)
    return byte == 0x06 ? advance(State::awaiting_erase_all) : "";
  frame_ += static_cast<char>(byte);
  return frame_is_complete() ? execute(std::exchange(frame_, {})) : "";
}

bool BootProgramModel::frame_is_complete() const {
  const std::size_t size = frame_.size();
  switch (frame_.front()) {
    case 0x10:
    case 0x11:
    case 0x3f:
    case 0x52:
    case 0x58:
      return size >= 2 && size == chip_field(frame_, 1, 1) + 3;
    case 0x50:
      return size >= 6 &&
             size == (chip_field(frame_, 1, 4) == end_of_programming ? 6 : 6 + h8_page_size);
    default:
      return true;
  }
}

bool BootProgramModel::accepts(std::uint8_t command) const {
  if (command >= 0x20 && command <= 0x27) return state_ < State::awaiting_selection;
  switch (command) {
    case 0x4f:
      return true;
    case 0x10:
      return state_ == State::awaiting_device;
    case 0x11:
      return state_ == State::awaiting_clock_mode;
    case 0x3f:
      return state_ == State::awaiting_rate;
    case 0x40:
      return state_ == State::awaiting_erase_all;
    case 0x50:
      return state_ == State::awaiting_data;
    case 0x58:
      return state_ == State::awaiting_block;
    default:
      return state_ == State::awaiting_selection &&
             std::string_view("\x42\x43\x48\x4a\x4b\x4c\x4d\x52")
                     .find(static_cast<char>(command)) != std::string_view::npos;
  }
}

std::string BootProgramModel::execute(std::string_view frame) {
  const auto command = static_cast<std::uint8_t>(frame.front());
  if (!accepts(command)) return chip_number(0x8000 | command, 2);
  if (frame.size() > 1 && sum_of(frame) != 0) return refuse(command, 0x11);
  const std::string_view data = frame.size() > 1 ? frame.substr(2, frame.size() - 3) : "";
  const bool user = (command & 1) != 0;
  switch (command) {
    case 0x10:
      return data == device_code ? advance(State::awaiting_clock_mode) : refuse(command, 0x21);
    case 0x11:
      return data == "\0"s ? advance(State::awaiting_rate) : refuse(command, 0x22);
    case 0x3f:
      return select_rate(data);
    case 0x40:
      std::ranges::fill(user_area_, 0xff);
      std::ranges::fill(user_boot_area_, 0xff);
      return advance(State::awaiting_selection);
    case 0x42:
    case 0x43:
      selected_area_ = area(user);
      return advance(State::awaiting_data);
    case 0x48:
      return advance(State::awaiting_block);
    case 0x4a:
    case 0x4b:
      return chip_reply(command + 0x10,
                        chip_number(std::accumulate(area(user).begin(), area(user).end(), 0U), 4));
    case 0x4c:
    case 0x4d:
      return is_blank(area(user)) ? advance(state_) : refuse(command, 0x52);
    case 0x4f:
      return chip_reply(0x5f, chip_number(static_cast<unsigned>(state_) << 8 | last_error_, 2));
    case 0x50:
      return program(frame.substr(1, frame.size() - 2));
    case 0x52:
      return read(data);
    case 0x58:
      return data.size() == 1 ? erase_block(data.front()) : refuse(command, 0x29);
    default:
      return chip_reply(command + 0x10, answer_inquiry(command), command == 0x26 ? 2 : 1);
  }
}

std::string BootProgramModel::answer_inquiry(std::uint8_t command) const {
  switch (command) {
    case 0x20:
      return "\1" + chip_number(device_code.size() + device_name.size(), 1)
                        .append(device_code)
                        .append(device_name);
    case 0x21:
      return "\0"s;
    case 0x22:
      return "\1\1\1";
    case 0x23:
      return "\1" + chip_number(lowest_frequency, 2) + chip_number(highest_frequency, 2);
    case 0x24:
      return "\1" + chip_range(0, user_boot_area_.size());
    case 0x25:
      return "\1" + chip_range(0, user_area_.size());
    case 0x26: {
      std::string blocks = chip_number(h8_block_count, 1);
      for (unsigned block = 0; block < h8_block_count; ++block) {
        blocks += std::apply(chip_range, block_bounds(block));
      }
      return blocks;
    }
    default:
      return chip_number(h8_page_size, 2);
  }
}

// The chip sets its divisor from the clock that it is told of, and then runs on the one it has.
std::string BootProgramModel::select_rate(std::string_view data) {
  if (data.size() < 6 || chip_field(data, 4, 2) != 0x0101) return refuse(0x3f, 0x26);
  const double wanted = 100.0 * chip_field(data, 0, 2);
  const std::uint32_t frequency = chip_field(data, 2, 2);
  if (frequency < lowest_frequency || frequency > highest_frequency) return refuse(0x3f, 0x25);
  if (wanted == 0) return refuse(0x3f, 0x24);
  const double exact = frequency * 1e4 / (32 * wanted);
  const double divisor = std::round(exact);
  if (std::abs(exact - divisor) > rate_tolerance * divisor) return refuse(0x3f, 0x24);
  rate_ = clock_hz_ / (32 * divisor);
  return advance(State::confirming_rate);
}

std::string BootProgramModel::program(std::string_view data) {
  const std::uint32_t address = chip_field(data, 0, 4);
  if (address == end_of_programming) return advance(State::awaiting_selection);
  if (address % h8_page_size != 0 || address >= selected_area_.size()) return refuse(0x50, 0x2a);
  const auto page = selected_area_.subspan(address, h8_page_size);
  if (!is_blank(page)) return refuse(0x50, 0x53);
  std::ranges::copy(data.substr(4), page.begin());
  return advance(state_);
}

std::string BootProgramModel::erase_block(std::uint8_t block) {
  if (block == 0xff) return advance(State::awaiting_selection);
  if (block >= h8_block_count) return refuse(0x58, 0x29);
  const auto [start, size] = block_bounds(block);
  std::ranges::fill(user_area_.subspan(start, size), 0xff);
  return advance(state_);
}

std::string BootProgramModel::read(std::string_view data) {
  if (data.size() != 9 || chip_field(data, 0, 1) > 1) return refuse(0x52, 0x2a);
  const auto cells = area(data.front() == 1);
  const std::uint32_t address = chip_field(data, 1, 4);
  const std::uint32_t size = chip_field(data, 5, 4);
  if (address >= cells.size()) return refuse(0x52, 0x2a);
  if (size == 0 || size > cells.size() - address) return refuse(0x52, 0x2b);
  return chip_reply(0x52, as_text(cells.subspan(address, size)), 4);
}

std::string BootProgramModel::advance(State next) {
  state_ = next;
  return "\x06";
}

std::string BootProgramModel::refuse(std::uint8_t command, std::uint8_t cause) {
  last_error_ = cause;
  return chip_number((0x80U | command) << 8 | cause, 2);
}

std::span<std::uint8_t> BootProgramModel::area(bool user) {
  return user ? user_area_ : std::span(user_boot_area_);
}

}  // namespace hinoki::virtual_board
