#include "simulator/core/serial_port.h"

#include <algorithm>
#include <utility>

namespace hinoki::simulator {

void SerialPort::connect(Context& board) {
  terminal_txd_ = board.pin(wiring_.txd);
  terminal_rxd_ = board.pin(wiring_.rxd);
  terminal_.connect(board);
}

Framing SerialPort::terminal_framing(const Context& board) const {
  return Framing::of(terminal_.format_for(framing_.format), board.states_per_second());
}

bool SerialPort::terminal_may_start() const {
  return terminal_.unsent() != 0 && !keyboard_.busy() && input_ == terminal_rxd_ &&
         framing_.format.baud != 0 && (!terminal_.settings().patient || has_room());
}

void SerialPort::advance(Context& board, States /*from*/) {
  const States now = board.now();
  if (transmitter_.busy()) {
    if (transmitter_.advance(now)) {
      if (terminal_hears() && !terminal_.settings().is_console) {
        terminal_.print(board, transmitter_.heard_with(terminal_framing(board)));
      }
      sent(board);
    }
    drive_output(board);
  }
  if (receiver_.busy()) {
    if (const std::optional<Character> character = receiver_.advance(now, input_is_high_)) {
      is_on_its_way_ = false;
      take(board, *character);
    }
  }
  if (keyboard_.busy()) {
    if (keyboard_.advance(now)) is_on_its_way_ = false;
    drive_input(board);
  }
  if (terminal_may_start() && now >= quiet_until_) {
    keyboard_.start(now, terminal_framing(board), terminal_.next_byte());
    is_on_its_way_ = true;
    drive_input(board);
  }
}

States SerialPort::next_event(const Context& board) const {
  const bool watched = transmitter_.busy() && output_ && board.has_listener(*output_);
  return std::min({watched ? transmitter_.next_edge() : transmitter_.end(), receiver_.end(),
                   terminal_may_start() ? quiet_until_ : keyboard_.next_edge()});
}

void SerialPort::drive_output(Context& board) {
  const Drive drive = held_.value_or(push_pull(transmitter_.is_high()));
  if (output_ && std::exchange(output_drive_, drive) != drive) board.drive(*output_, drive);
}

void SerialPort::set_output(Context& board, std::optional<Pin> pin) {
  if (pin == output_) return;
  if (output_) board.drive(*output_, Drive::released);
  output_ = pin;
  output_drive_ = Drive::released;
  drive_output(board);
}

void SerialPort::hold_output(Context& board, std::optional<Drive> level) {
  held_ = level;
  drive_output(board);
}

void SerialPort::hand_over(Context& board, std::uint8_t byte) {
  if (!terminal_hears()) return;
  terminal_.check(framing_.format);
  if (terminal_.settings().is_console) terminal_.print(board, byte);
}

void SerialPort::send(Context& board, std::uint8_t byte) {
  transmitter_.start(board.now(), framing_, byte);
  drive_output(board);
}

void SerialPort::stop_sending(Context& board) {
  transmitter_.stop();
  drive_output(board);
}

/// The terminal only pulls the line up, so that a part may drive it as well.
void SerialPort::drive_input(Context& board) {
  if (input_ == terminal_rxd_) {
    board.drive(terminal_rxd_, keyboard_.is_high() ? Drive::pull_up : Drive::low);
  }
}

void SerialPort::set_input(Context& board, std::optional<Pin> pin) {
  if (pin == input_) return;
  if (input_) {
    board.listen(*input_, false);
    board.drive(*input_, Drive::released);
  }
  if (std::exchange(is_on_its_way_, false)) terminal_.repeat(1);
  keyboard_.stop();
  receiver_.stop();
  input_ = pin;
  if (!input_) return;
  // Whoever watches the line sees it idle before the first start bit.
  quiet_until_ = board.now() + framing_.time_of(1);
  board.drive(*input_, input_ == terminal_rxd_ ? Drive::pull_up : Drive::floating);
  board.listen(*input_);
  input_is_high_ = board.level(*input_) != Level::low;
}

bool SerialPort::restart_receiver(Context& board) {
  if (std::exchange(is_on_its_way_, false)) terminal_.repeat(1);
  keyboard_.stop();
  receiver_.stop();
  quiet_until_ = board.now() + 1;
  drive_input(board);
  if (!terminal_.settings().patient || input_ != terminal_rxd_) return false;
  terminal_.repeat(unread());
  return true;
}

void SerialPort::pin_changed(Context& board, Pin pin) {
  if (pin != input_) return;
  if (std::exchange(input_is_high_, board.level(pin) != Level::low)) look_for_start(board);
}

void SerialPort::look_for_start(const Context& board) {
  if (input_ && !input_is_high_ && !receiver_.busy() && framing_.format.baud != 0) {
    receiver_.start(board.now(), framing_);
  }
}

void SerialPort::check_input() const {
  if (input_ == terminal_rxd_) terminal_.check(framing_.format);
}

}  // namespace hinoki::simulator
