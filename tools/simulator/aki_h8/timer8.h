#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "simulator/aki_h8/counting.h"
#include "simulator/core/bits.h"
#include "simulator/core/device.h"
#include "simulator/hitachi/analogue.h"

namespace hinoki::simulator::aki_h8 {

/// Two channels of the 8-bit timer, which can be cascaded. The pair has four lines.
class Timer8Pair : public Device {
 public:
  static constexpr std::uint32_t address_count = 10;

  /// Timers 0 and 1, of which the first can start the A/D converter.
  explicit Timer8Pair(Handle<hitachi::Adc> converter) : converter_(converter) {}
  /// Timers 2 and 3.
  Timer8Pair() = default;

  void connect(Context& board) override;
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
  struct Channel {
    std::uint8_t tcr = 0;
    /// The bits of TCSR below the flags.
    std::uint8_t output_select = 0;
    std::uint8_t tcora = 0xFF;
    std::uint8_t tcorb = 0xFF;
    std::uint8_t tcnt = 0;
    StatusFlags flags;
    bool high = false;

    [[nodiscard]] bool cascaded() const { return (tcr & 7) == 4; }
    [[nodiscard]] bool clocked() const { return (tcr & 4) == 0 && (tcr & 3) != 0; }
    [[nodiscard]] bool counts_edges() const { return (tcr & 7) > 4; }
    [[nodiscard]] Prescaler clock() const;
    [[nodiscard]] bool cleared_by(std::uint8_t events) const;
    /// The pulses up to the next one that raises a flag.
    [[nodiscard]] unsigned pulses_to_event() const;
  };

  [[nodiscard]] bool counting(unsigned channel) const;
  void count(unsigned channel, std::uint64_t pulses);
  void pulse(unsigned channel);
  void pulse_as_one();
  /// Whether the odd channel's pin is an input, which takes both channels' match B away.
  [[nodiscard]] bool captures() const;
  [[nodiscard]] bool has_output(unsigned channel) const;
  [[nodiscard]] bool starts_converter() const;
  /// The place of its clock input among PA0 to PA3.
  [[nodiscard]] unsigned clock_place(unsigned channel) const;
  /// The flags that rise as the counter leaves its value.
  [[nodiscard]] std::uint8_t matches(unsigned channel) const;
  void match(unsigned channel, std::uint8_t events);
  void capture();
  void claim_pins(Context& board);
  /// Passes on what the matches have done.
  void show(Context& board);

  std::optional<Handle<hitachi::Adc>> converter_;
  bool converter_is_due_ = false;
  TimerInputs clock_pins_;
  TimerInputs own_pins_;
  std::array<Channel, 2> channels_{};
};

}  // namespace hinoki::simulator::aki_h8
