#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "simulator/microbit/power_clock.h"

namespace hinoki::simulator::microbit {

/// RTC0 or RTC1. Its tasks act at once, where the chip's take up to 47 us.
class RealTimeCounter : public Peripheral<> {
 public:
  RealTimeCounter(const Site& site, Handle<PowerClock> clock, unsigned channels)
      : Peripheral(site, std::span(settings).first(2 + channels)),
        clock_(clock),
        channels_(channels) {}

  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;

 private:
  static constexpr std::uint32_t top = 0xFFFFFF;
  enum Offset : std::uint16_t {
    start = 0x000,
    stop = 0x004,
    clear = 0x008,
    trigovrflw = 0x00C,
    tick = 0x100,
    ovrflw = 0x104,
    compare = 0x140,
    evten = 0x340,
    evtenset = 0x344,
    evtenclr = 0x348,
    counter = 0x504,
    prescaler = 0x508,
    cc = 0x540,
  };
  static constexpr auto settings = std::to_array<Setting>(
      {{counter, 0}, {prescaler, 0xFFF}, {cc, top}, {cc + 4, top}, {cc + 8, top}, {cc + 12, top}});

  void restart(Context& board) override;
  bool trigger(Context& board, std::uint32_t task) override;

  [[nodiscard]] bool counts(const Context& board) const {
    return running_ && board.look_at(clock_).slow_clock_runs();
  }
  [[nodiscard]] bool passes_on(std::uint32_t event) const {
    return (passed_on_ & event_bit(event)) != 0;
  }
  /// Calls `visit(event, counts until it happens)` for each of its events.
  template <class Visit>
  void for_each_event(const Visit& visit) const;

  Handle<PowerClock> clock_;
  unsigned channels_;
  bool running_ = false;
  /// EVTEN.
  std::uint32_t passed_on_ = 0;
  /// The ticks that the prescaler has counted towards the next count.
  std::uint64_t phase_ = 0;
  /// A bit for each CC that was set just one count ahead, which is too late to match.
  std::uint32_t too_late_ = 0;
};

}  // namespace hinoki::simulator::microbit
