// What the nRF51's peripherals have alike: tasks, events, interrupt enables and settings.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "simulator/core/bits.h"
#include "simulator/core/device.h"
#include "simulator/microbit/ppi.h"

namespace hinoki::simulator::microbit {

inline constexpr std::uint32_t first_event = 0x100;
inline constexpr std::uint32_t first_setting = 0x500;
inline constexpr std::uint32_t disconnected = 0xFFFFFFFF;

/// An event's place in INTENSET.
constexpr std::uint32_t event_bit(std::uint32_t offset) { return 1U << (offset - first_event) / 4; }

[[noreturn]] inline void refuse_register(const char* verb, std::uint32_t address) {
  fault("{} {:#010x}, an on-chip register that is not modelled", verb, address);
}

/// A register from `first_setting` on, which holds what is written.
struct Setting {
  std::uint32_t offset;
  std::uint32_t writable = 0xFFFFFFFF;
  std::uint32_t initial = 0;
};

/// Where a peripheral is, and what it is wired to.
struct Site {
  std::uint32_t base;
  Handle<Ppi> ppi;
  /// P0.00.
  Pin first_pin;
};

template <class Base = Device>
class Peripheral : public Base {
 public:
  /// `settings` must outlive the board.
  template <class... Arguments>
  Peripheral(const Site& site, std::span<const Setting> settings, Arguments&&... arguments)
      : Base(std::forward<Arguments>(arguments)...), site_(site), layout_(settings) {}

  void reset(Context& board, ResetKind /*kind*/) override {
    events_ = enabled_ = shorts_ = 0;
    powered_ = true;
    for (const Setting& each : layout_) setting(each.offset) = each.initial;
    restart(board);
  }

  std::uint32_t read(Context& /*board*/, std::uint32_t offset, unsigned /*size*/) override {
    if (offset < first_event) return 0;
    if (is_event(offset)) return happened(offset) ? 1 : 0;
    if (offset == shorts) return shorts_;
    if (offset == intenset || offset == intenclr) return enabled_;
    if (offset == power) return powered_ ? 1 : 0;
    if (find_setting(offset) == nullptr) refuse_register("read from", site_.base + offset);
    return setting(offset);
  }

  void write(Context& board, std::uint32_t offset, unsigned /*size*/,
             std::uint32_t value) override {
    if (offset == power) {
      if (!bit(value, 0)) this->reset(board, ResetKind::manual);
      powered_ = bit(value, 0);
    } else if (!powered_) {
      fault("write to {:#010x}, in a peripheral whose POWER is 0", site_.base + offset);
    } else if (offset < first_event) {
      if (bit(value, 0) && !trigger(board, offset))
        refuse_register("write to", site_.base + offset);
    } else if (is_event(offset)) {
      events_ = with_bits(events_, event_bit(offset), bit(value, 0));
    } else if (offset == shorts) {
      shorts_ = value;
    } else if (offset == intenset || offset == intenclr) {
      enabled_ = with_bits(enabled_, value, offset == intenset);
    } else if (const Setting* const found = find_setting(offset)) {
      setting(offset) = (setting(offset) & ~found->writable) | (value & found->writable);
      setting_written(board, offset);
    } else {
      refuse_register("write to", site_.base + offset);
    }
  }

  [[nodiscard]] std::uint32_t requests() const override {
    return (events_ & enabled_) != 0 ? 1 : 0;
  }
  [[nodiscard]] Rank rank() const override { return Rank::peripheral; }

 protected:
  /// Stops whatever it is doing. The settings have their initial values again.
  virtual void restart(Context& board) = 0;
  /// False if it has no such task.
  virtual bool trigger(Context& board, std::uint32_t task) = 0;
  virtual void setting_written(Context& /*board*/, std::uint32_t /*offset*/) {}

  std::uint32_t& setting(std::uint32_t offset) { return settings_[(offset - first_setting) / 4]; }
  [[nodiscard]] std::uint32_t setting(std::uint32_t offset) const {
    return settings_[(offset - first_setting) / 4];
  }
  [[nodiscard]] Pin pin(unsigned number) const { return site_.first_pin + number; }
  /// The pin that a PSEL register names.
  [[nodiscard]] std::optional<Pin> selected_pin(std::uint32_t offset) const {
    return setting(offset) < 32 ? std::optional(pin(setting(offset))) : std::nullopt;
  }
  [[nodiscard]] bool has_short(unsigned place) const { return bit(shorts_, place); }

  // An event is known by its offset.
  [[nodiscard]] bool happened(std::uint32_t event) const {
    return (events_ & event_bit(event)) != 0;
  }
  [[nodiscard]] bool interrupts_on(std::uint32_t event) const {
    return (enabled_ & event_bit(event)) != 0;
  }
  [[nodiscard]] bool is_routed(const Context& board, std::uint32_t event) const {
    return board.look_at(site_.ppi).routes(site_.base + event);
  }
  /// Whether more than a read would show that it happened.
  [[nodiscard]] bool is_awaited(const Context& board, std::uint32_t event) const {
    return (interrupts_on(event) && !happened(event)) || is_routed(board, event);
  }
  /// Sets the event's register, and no more.
  void note(std::uint32_t event) { events_ |= event_bit(event); }
  void raise(Context& board, std::uint32_t event) {
    note(event);
    if (!is_routed(board, event)) return;
    board.with(site_.ppi, [&](Ppi& ppi, Context& own) { ppi.signal(own, site_.base + event); });
  }

 private:
  enum Offset : std::uint16_t { shorts = 0x200, intenset = 0x304, intenclr = 0x308, power = 0xFFC };

  static bool is_event(std::uint32_t offset) { return offset - first_event < 32 * 4; }
  [[nodiscard]] const Setting* find_setting(std::uint32_t offset) const {
    for (const Setting& each : layout_) {
      if (each.offset == offset) return &each;
    }
    return nullptr;
  }

  Site site_;
  std::span<const Setting> layout_;
  std::array<std::uint32_t, 36> settings_{};
  std::uint32_t events_ = 0;
  std::uint32_t enabled_ = 0;
  std::uint32_t shorts_ = 0;
  bool powered_ = true;
};

/// The 32,768 Hz clock, whose ticks count from the creation of the machine.
struct SlowClock {
  static constexpr std::uint64_t ticks_by(States time) { return time * 32 / 15'625; }
  static constexpr States time_of(std::uint64_t tick) { return (tick * 15'625 + 31) / 32; }
};

}  // namespace hinoki::simulator::microbit
