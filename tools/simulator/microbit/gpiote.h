#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "simulator/microbit/peripheral.h"

namespace hinoki::simulator::microbit {

/// Four channels, each of which takes a pin from the port: to make events of its edges, or to drive
/// it by a task.
class Gpiote : public Peripheral<> {
 public:
  explicit Gpiote(const Site& site) : Peripheral(site, settings) {}

  void pin_changed(Context& board, Pin changed) override {
    const bool high = board.level(changed) != Level::low;
    for (unsigned number = 0; number < channels_.size(); ++number) {
      Channel& channel = channels_[number];
      if (channel.pin != changed || mode(number) != events || channel.high == high) continue;
      channel.high = high;
      if (bit(polarity(number), high ? 0 : 1)) raise(board, first_event + 4 * number);
    }
  }

  /// The port's DETECT signal has risen.
  void detect(Context& board) { raise(board, port); }

 private:
  enum Offset : std::uint16_t { port = 0x17C, config = 0x510 };
  enum Mode : std::uint8_t { events = 1, tasks = 3 };
  static constexpr std::uint32_t fields = 0x131F03;
  static constexpr auto settings = std::to_array<Setting>(
      {{config, fields}, {config + 4, fields}, {config + 8, fields}, {config + 12, fields}});

  struct Channel {
    std::optional<Pin> pin;
    bool high = false;
  };

  [[nodiscard]] unsigned mode(unsigned number) const { return setting(config + 4 * number) & 3; }
  /// Bit 0 is for rising, and bit 1 for falling.
  [[nodiscard]] unsigned polarity(unsigned number) const {
    return setting(config + 4 * number) >> 16 & 3;
  }

  void restart(Context& board) override {
    for (unsigned number = 0; number < channels_.size(); ++number) {
      setting_written(board, config + 4 * number);
    }
  }

  bool trigger(Context& board, std::uint32_t task) override {
    const unsigned number = task / 4;
    if (number >= channels_.size()) return false;
    Channel& channel = channels_[number];
    if (channel.pin && mode(number) == tasks && bit(polarity(number), channel.high ? 1 : 0)) {
      channel.high = !channel.high;
      board.drive(*channel.pin, push_pull(channel.high));
    }
    return true;
  }

  void setting_written(Context& board, std::uint32_t offset) override {
    const unsigned number = (offset - config) / 4;
    Channel& channel = channels_[number];
    if (const std::optional<Pin> former = std::exchange(channel.pin, std::nullopt)) {
      board.listen(*former, false);
      board.drive(*former, Drive::released);
    }
    if (mode(number) != events && mode(number) != tasks) return;
    const unsigned pin_number = setting(offset) >> 8 & 31;
    const Pin chosen = pin(pin_number);
    for (const Channel& other : channels_) {
      if (other.pin != chosen) continue;
      fault("two GPIOTE channels have the pin P0.{:02}, which is unpredictable", pin_number);
    }
    const bool senses = mode(number) == events;
    board.drive(chosen, senses ? Drive::floating : push_pull(bit(setting(offset), 20)));
    board.listen(chosen, senses);
    channel = {chosen, senses ? board.level(chosen) != Level::low : bit(setting(offset), 20)};
  }

  std::array<Channel, 4> channels_{};
};

}  // namespace hinoki::simulator::microbit
