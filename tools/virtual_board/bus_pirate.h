#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "virtual_board/sh7727_tap.h"
#include "virtual_board/swd_port.h"

namespace hinoki::virtual_board {

/// The probe of the virtual boards. Of the adapters in OpenOCD 0.12, only the Bus Pirate speaks
/// both SWD and JTAG with no more than a serial port. This does no I/O.
class BusPirate {
 public:
  explicit BusPirate(SwdPort& port) : swd_(&port) {}
  explicit BusPirate(Sh7727Tap& tap) : tap_(&tap) {}

  std::string receive(std::string_view bytes);
  /// As if it were unplugged and plugged in again.
  void restart();

 private:
  enum class Mode : std::uint8_t { bitbang, raw_wire, jtag };

  /// These return how many bytes the command took, or 0 if it has not all arrived.
  std::size_t choose_mode(std::uint8_t command);
  std::size_t raw_wire_command(std::string_view input);
  std::size_t jtag_command(std::string_view input);
  std::uint8_t read_bits(unsigned count);

  SwdPort* swd_ = nullptr;
  Sh7727Tap* tap_ = nullptr;
  Mode mode_ = Mode::bitbang;
  std::string input_;
  std::string output_;
};

}  // namespace hinoki::virtual_board
