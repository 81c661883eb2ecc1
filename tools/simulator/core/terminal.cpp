#include "simulator/core/terminal.h"

#include <array>
#include <cmath>

namespace hinoki::simulator {

void Terminal::receive(const Context& board, const Payload& payload) {
  if (const auto* const settings = std::get_if<TerminalSettings>(&payload)) {
    settings_ = *settings;
    return;
  }
  if (unsent() == 0) started_ = board.now();
  // What may still be in a receive FIFO stays, for `restart`.
  constexpr std::size_t deepest_fifo = 16;
  if (sent_ > deepest_fifo + input_.size() / 2) {
    input_.erase(0, sent_ - deepest_fifo);
    sent_ = deepest_fifo;
  }
  input_ += std::get<std::string>(payload);
}

void Terminal::check(const LineFormat& format) const {
  if (!settings_.format) return;
  const LineFormat& own = *settings_.format;
  const std::string_view port = settings_.is_console ? "the console" : name_;
  if (format.baud == 0) fault("{}'s UART was used before its baud rate was set", port);
  // Past this, the last bit of a frame is sampled outside its cell.
  constexpr double tolerance = 0.04;
  if (own.baud != 0 && std::abs(format.baud / own.baud - 1) > tolerance) {
    fault("wrong baud rate: {}'s UART is set to {:.0f} bit/s, but the terminal to {:.0f}", port,
          format.baud, own.baud);
  }
  if (format.data_bits != own.data_bits || format.parity != own.parity) {
    constexpr std::array parities{"without parity", "with parity (even)", "with parity (odd)"};
    fault("{}'s UART is set to {} data bits {}, but the terminal to {}{}1", port, format.data_bits,
          parities.at(static_cast<unsigned>(format.parity)), own.data_bits,
          "NEO"[static_cast<unsigned>(own.parity)]);
  }
}

void Terminal::print(Context& board, std::uint8_t byte, const LineFormat& format) const {
  check(format);
  board.post(queue_, std::string(1, static_cast<char>(byte)));
}

}  // namespace hinoki::simulator
