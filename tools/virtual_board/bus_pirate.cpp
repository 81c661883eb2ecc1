#include "virtual_board/bus_pirate.h"

#include <algorithm>
#include <utility>

namespace hinoki::virtual_board {
namespace {

constexpr char pirate_done = 0x01;

std::uint8_t byte_at(std::string_view input, std::size_t index) {
  return static_cast<std::uint8_t>(input[index]);
}

}  // namespace

void BusPirate::restart() {
  mode_ = Mode::bitbang;
  input_.clear();
}

std::string BusPirate::receive(std::string_view bytes) {
  input_ += bytes;
  std::string_view rest = input_;
  for (std::size_t taken = 1; !rest.empty() && taken > 0; rest.remove_prefix(taken)) {
    if (rest.front() == 0 || mode_ == Mode::bitbang) {
      taken = choose_mode(rest.front());
    } else {
      taken = mode_ == Mode::raw_wire ? raw_wire_command(rest) : jtag_command(rest);
    }
  }
  input_.erase(0, input_.size() - rest.size());
  return std::exchange(output_, {});
}

std::size_t BusPirate::choose_mode(std::uint8_t command) {
  if (command == 0) {
    mode_ = Mode::bitbang;
    output_ += "BBIO1";
  } else if (command == 0x05 && swd_ != nullptr) {
    mode_ = Mode::raw_wire;
    output_ += "RAW1";
  } else if (command == 0x06 && tap_ != nullptr) {
    mode_ = Mode::jtag;
    output_ += "OCD1";
  }
  return 1;
}

std::uint8_t BusPirate::read_bits(unsigned count) {
  unsigned bits = 0;
  for (unsigned bit = 0; bit < count; ++bit) bits |= swd_->clock(std::nullopt) ? 1U << bit : 0;
  return bits;
}

std::size_t BusPirate::raw_wire_command(std::string_view input) {
  constexpr std::uint8_t read_byte = 0x06;
  constexpr std::uint8_t read_bit = 0x07;
  constexpr std::uint8_t write_bytes = 0x10;
  constexpr std::uint8_t give_clocks = 0x20;
  const std::uint8_t command = byte_at(input, 0);
  const unsigned count = (command & 0x0f) + 1;
  if (command == read_byte || command == read_bit) {
    output_ += static_cast<char>(read_bits(command == read_byte ? 8 : 1));
    return 1;
  }
  if ((command & 0xf0) == write_bytes) {
    if (input.size() <= count) return 0;
    for (const char byte : input.substr(1, count)) {
      for (unsigned bit = 0; bit < 8; ++bit) swd_->clock((byte >> bit & 1) != 0);
    }
    output_.append(count + 1, pirate_done);
    return count + 1;
  }
  if ((command & 0xf0) == give_clocks) read_bits(count);
  // The rest are settings of speed and voltage.
  output_ += pirate_done;
  return 1;
}

std::size_t BusPirate::jtag_command(std::string_view input) {
  constexpr std::uint8_t set_port_mode = 0x01;
  constexpr std::uint8_t set_feature = 0x02;
  constexpr std::uint8_t shift = 0x05;
  constexpr std::uint8_t set_uart_speed = 0x07;
  const auto whole = [&](std::size_t size) { return input.size() >= size ? size : 0; };
  switch (byte_at(input, 0)) {
    case set_port_mode:
      return whole(2);
    case set_feature:
      return whole(3);
    case set_uart_speed:
      // Two more bytes come at the new speed.
      if (whole(4) > 0) output_ += input.substr(0, 2);
      return whole(4);
    case shift:
      break;
    default:
      return 1;
  }
  if (whole(3) == 0) return 0;
  const unsigned clocks = byte_at(input, 1) << 8 | byte_at(input, 2);
  const std::size_t size = 3 + 2 * std::size_t{(clocks + 7) / 8};
  if (whole(size) == 0) return 0;
  output_ += input.substr(0, 3);
  for (unsigned done = 0; done < clocks; done += 8) {
    const std::size_t tdi = 3 + done / 4;
    output_ += static_cast<char>(
        tap_->clock(byte_at(input, tdi + 1), byte_at(input, tdi), std::min(8U, clocks - done)));
  }
  return size;
}

}  // namespace hinoki::virtual_board
