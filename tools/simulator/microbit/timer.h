#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "simulator/microbit/peripheral.h"

namespace hinoki::simulator::microbit {

/// TIMER0, 1 or 2. A match happens as the counter reaches the value.
class Timer : public Peripheral<> {
 public:
  Timer(const Site& site, unsigned greatest_width)
      : Peripheral(site, settings), greatest_width_(greatest_width) {}

  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  [[nodiscard]] std::uint32_t armed() const override;
  bool force(Context& board, unsigned line) override;

 private:
  static constexpr unsigned channels = 4;
  enum Offset : std::uint16_t {
    start = 0x000,
    stop = 0x004,
    count_once = 0x008,
    clear = 0x00C,
    shutdown = 0x010,
    capture = 0x040,
    compare = 0x140,
    mode = 0x504,
    bitmode = 0x508,
    prescaler = 0x510,
    cc = 0x540,
  };
  static constexpr auto settings = std::to_array<Setting>(
      {{mode, 1}, {bitmode, 3}, {prescaler, 15, 4}, {cc}, {cc + 4}, {cc + 8}, {cc + 12}});

  void restart(Context& board) override;
  bool trigger(Context& board, std::uint32_t task) override;
  void setting_written(Context& board, std::uint32_t offset) override;

  [[nodiscard]] bool is_clocked() const { return running_ && setting(mode) == 0; }
  [[nodiscard]] unsigned shift() const { return std::min(setting(prescaler), 9U); }
  [[nodiscard]] unsigned width() const;
  [[nodiscard]] std::uint32_t top() const { return ~0U >> (32 - width()); }
  [[nodiscard]] std::uint64_t pulses_to(unsigned channel) const;
  [[nodiscard]] std::uint64_t pulses_to_next_match() const;
  void count(Context& board, std::uint64_t pulses);

  unsigned greatest_width_;
  bool running_ = false;
  std::uint32_t counter_ = 0;
  /// The states that the prescaler has counted towards the next pulse.
  States phase_ = 0;
  /// A bit for each CC that the counter has gone past since either was last set.
  std::uint32_t passed_ = 0;
};

}  // namespace hinoki::simulator::microbit
