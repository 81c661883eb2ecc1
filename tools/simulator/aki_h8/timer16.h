#pragma once

#include <array>
#include <cstdint>

#include "simulator/aki_h8/counting.h"
#include "simulator/core/bits.h"
#include "simulator/core/device.h"

namespace hinoki::simulator::aki_h8 {

/// The three channels of the 16-bit timer. Each has three lines, four apart as their vectors are.
/// PA0 to PA3 are the clock inputs, and PA2 to PA7 each channel's TIOCA and TIOCB.
class Timer16 : public Device {
 public:
  static constexpr std::uint32_t address_count = 0x20;
  static constexpr unsigned line_count = 11;

  void connect(Context& board) override { pins_.connect(board.pin("PA0")); }
  void reset(Context& board, ResetKind kind) override;
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  [[nodiscard]] std::uint32_t requests() const override;
  [[nodiscard]] std::uint32_t armed() const override;
  bool force(Context& board, unsigned line) override;
  [[nodiscard]] Rank rank() const override { return Rank::peripheral; }
  void pin_changed(Context& board, Pin pin) override;

 private:
  /// In the order of TISRA, TISRB and TISRC, and of each channel's vectors.
  enum Event : std::uint8_t { match_a, match_b, overflow, event_count };

  struct Channel {
    std::uint8_t tcr = 0x80;
    std::uint8_t tior = 0x88;
    /// TCNT, GRA and GRB.
    std::array<std::uint16_t, 3> words{0, 0xFFFF, 0xFFFF};
    /// Of TIOCA and TIOCB.
    std::array<bool, 2> high{};
    bool pwm = false;

    [[nodiscard]] Prescaler clock() const { return {tcr & 3U}; }
    /// The field of TIOR.
    [[nodiscard]] unsigned pin_control(unsigned event) const { return tior >> 4 * event & 7; }
    [[nodiscard]] bool captures(unsigned event) const;
    [[nodiscard]] bool has_output(unsigned event) const;
    [[nodiscard]] bool is_cleared_by(unsigned event) const { return (tcr >> 5 & 3) == event + 1; }
    [[nodiscard]] std::uint32_t target(unsigned event) const;
    [[nodiscard]] Cycle cycle() const;
    [[nodiscard]] std::uint64_t pulses_to(unsigned event) const;
  };

  static constexpr std::array<std::uint8_t, 4> initial_shared{0xF8, 0xF8, 0x98, 0xC0};

  static unsigned pin_place(unsigned channel, unsigned event) { return 2 + 2 * channel + event; }
  [[nodiscard]] bool counts_phases(unsigned channel) const;
  /// Whether it is running on the chip's own clock.
  [[nodiscard]] bool counting(unsigned channel) const;
  void write_shared(std::uint32_t offset, std::uint8_t value);
  void count(unsigned channel, std::uint64_t pulses);
  void count_down(unsigned channel);
  void change_outputs(unsigned channel);
  void claim_pins(Context& board);
  void drive_outputs(Context& board) const;

  TimerInputs pins_;
  /// A bit for each pin that it drives.
  std::uint8_t outputs_ = 0;
  /// TSTR, TSNC, TMDR and TOLR.
  std::array<std::uint8_t, 4> shared_ = initial_shared;
  /// For each event, a bit for each channel.
  std::array<std::uint8_t, event_count> enabled_{};
  std::array<StatusFlags, event_count> flags_{};
  std::array<Channel, 3> channels_{};
};

}  // namespace hinoki::simulator::aki_h8
