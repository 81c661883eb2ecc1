#include "simulator/core/terminal.h"

#include <array>
#include <cmath>

namespace hinoki::simulator {

void Terminal::receive(const Payload& payload) {
  if (const auto* const settings = std::get_if<TerminalSettings>(&payload)) {
    settings_ = *settings;
    return;
  }
  // What may still be in a receive FIFO stays, for `repeat`.
  constexpr std::size_t deepest_fifo = 32;
  if (sent_ > deepest_fifo + input_.size() / 2) {
    input_.erase(0, sent_ - deepest_fifo);
    sent_ = deepest_fifo;
  }
  input_ += std::get<std::string>(payload);
}

void Terminal::check(const LineFormat& uart) const {
  if (!settings_.format || !settings_.strict) return;
  const LineFormat& own = *settings_.format;
  const std::string_view port = settings_.is_console ? "the console" : name_;
  if (uart.baud == 0) fault("{}'s UART was used before its baud rate was set", port);
  // Past this, the last bit of a frame is sampled outside its cell.
  constexpr double tolerance = 0.04;
  if (own.baud != 0 && std::abs(uart.baud / own.baud - 1) > tolerance) {
    fault("wrong baud rate: {}'s UART is set to {:.0f} bit/s, but the terminal to {:.0f}", port,
          uart.baud, own.baud);
  }
  if (uart.data_bits != own.data_bits || uart.parity != own.parity) {
    constexpr std::array parities{"without parity", "with parity (even)", "with parity (odd)",
                                  "with parity (mark)", "with parity (space)"};
    fault("{}'s UART is set to {} data bits {}, but the terminal to {}{}{}", port, uart.data_bits,
          parities.at(static_cast<unsigned>(uart.parity)), own.data_bits,
          "NEOMS"[static_cast<unsigned>(own.parity)], own.stop_bits);
  }
}

LineFormat Terminal::format_for(const LineFormat& uart) const {
  if (!settings_.format) return uart;
  // A strict terminal's bytes must arrive whole even at a UART that is not set up yet: the program
  // may never read them, and `check` stops it if it does.
  LineFormat own = settings_.strict ? uart : *settings_.format;
  own.stop_bits = settings_.format->stop_bits;
  if (own.baud == 0) own.baud = uart.baud;
  return own;
}

}  // namespace hinoki::simulator
