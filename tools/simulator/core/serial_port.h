#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "simulator/core/device.h"
#include "simulator/core/frames.h"
#include "simulator/core/terminal.h"

namespace hinoki::simulator {

/// What every UART has behind its registers: a shift register on each of its two pins, and a
/// terminal that ties those pins to a queue of bytes. The receiver samples its pin, whoever drives
/// it. The terminal sends only while the receiver is on.
class SerialPort : public Device {
 public:
  /// The names must outlive the board.
  struct Wiring {
    std::string_view queue;
    std::string_view txd;
    std::string_view rxd;
  };

  explicit SerialPort(const Wiring& wiring) : wiring_(wiring), terminal_(wiring.queue) {}

  void connect(Context& board) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  [[nodiscard]] Rank rank() const override { return Rank::peripheral; }
  void pin_changed(Context& board, Pin pin) override;
  void receive(Context& /*board*/, Queue /*queue*/, const Payload& payload) override {
    terminal_.receive(payload);
  }
  [[nodiscard]] std::size_t backlog(Queue /*queue*/) const override {
    return terminal_.unsent() + (is_on_its_way_ ? 1 : 0) + unread();
  }

 protected:
  /// The bytes that have been received and not read.
  [[nodiscard]] virtual std::size_t unread() const = 0;
  [[nodiscard]] virtual bool has_room() const = 0;
  virtual void take(Context& board, const Character& character) = 0;
  /// The transmitter's frame has ended.
  virtual void sent(Context& board) = 0;

  /// The pins that the terminal is on.
  [[nodiscard]] Pin txd() const { return terminal_txd_; }
  [[nodiscard]] Pin rxd() const { return terminal_rxd_; }

  /// Counts from the next frame on.
  void set_format(const Context& board, const LineFormat& format) {
    framing_ = Framing::of(format, board.states_per_second());
  }
  [[nodiscard]] const Framing& framing() const { return framing_; }

  /// Gives the transmitter a pin, or none.
  void set_output(Context& board, std::optional<Pin> pin);
  /// Holds that pin at a level, whatever is being sent, or no longer.
  void hold_output(Context& board, std::optional<Drive> level);
  /// The program has given the UART this byte, which may have to wait for `send`.
  void hand_over(Context& board, std::uint8_t byte);
  void send(Context& board, std::uint8_t byte);
  void stop_sending(Context& board);
  [[nodiscard]] bool is_sending() const { return transmitter_.busy(); }

  /// Gives the receiver a pin, or turns it off.
  void set_input(Context& board, std::optional<Pin> pin);
  /// Drops the frame that is coming in, which the terminal will repeat. True if it will repeat the
  /// unread bytes too, as a patient one does: a person would not have typed before the program was
  /// ready. The UART must then drop them.
  bool restart_receiver(Context& board);
  /// Takes a line that is still low for a new start bit.
  void look_for_start(const Context& board);
  /// The program reads a byte. Faults if the terminal would not have been understood.
  void check_input() const;

 private:
  [[nodiscard]] bool terminal_hears() const { return output_ == terminal_txd_ && !held_; }
  [[nodiscard]] bool terminal_may_start() const;
  [[nodiscard]] Framing terminal_framing(const Context& board) const;
  void drive_output(Context& board);
  void drive_input(Context& board);

  Wiring wiring_;
  Framing framing_;

  std::optional<Pin> output_;
  std::optional<Drive> held_;
  Drive output_drive_ = Drive::released;
  FrameSender transmitter_;

  std::optional<Pin> input_;
  bool input_is_high_ = true;
  FrameSampler receiver_;

  Terminal terminal_;
  Pin terminal_txd_{};
  Pin terminal_rxd_{};
  FrameSender keyboard_;
  /// The terminal begins no frame before this time.
  States quiet_until_ = 0;
  /// The receiver has yet to take the terminal's frame.
  bool is_on_its_way_ = false;
};

}  // namespace hinoki::simulator
