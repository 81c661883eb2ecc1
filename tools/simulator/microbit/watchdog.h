#pragma once

#include <array>
#include <cstdint>

#include "simulator/microbit/peripheral.h"

namespace hinoki::simulator::microbit {

/// Once it runs, only its own reset or a loss of power stops it or frees its settings.
class Watchdog : public Peripheral<> {
 public:
  explicit Watchdog(const Site& site) : Peripheral(site, settings) {}

  void reset(Context& board, ResetKind kind) override {
    if (!running() || kind == ResetKind::power_on || kind == ResetKind::watchdog) {
      Peripheral::reset(board, kind);
    }
  }

  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override {
    if (offset == runstatus) return running() ? 1 : 0;
    if (offset == reqstatus) return running() ? awaited_ : setting(rren);
    return Peripheral::read(board, offset, size);
  }

  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override {
    constexpr std::uint32_t reload_key = 0x6E524635;
    if (offset - rr < 8 * 4) {
      if (value != reload_key) fault("the watchdog ignores the write of {:#x} to RR", value);
      awaited_ &= ~(1U << (offset - rr) / 4);
      if (running() && awaited_ == 0 && !timed_out_) reload(board);
    } else if (!running() || offset < crv || offset > config) {
      Peripheral::write(board, offset, size, value);
    }
  }

  void advance(Context& board, States /*from*/) override {
    if (board.now() < due_at_) return;
    if (timed_out_ || !interrupts_on(timeout)) {
      throw ChipReset{ResetKind::watchdog, "the watchdog timer overflowed", true};
    }
    timed_out_ = true;
    due_at_ = SlowClock::time_of(SlowClock::ticks_by(board.now()) + 2);
    raise(board, timeout);
  }
  [[nodiscard]] States next_event(const Context& /*board*/) const override { return due_at_; }

 private:
  enum Offset : std::uint16_t {
    start = 0x000,
    timeout = 0x100,
    runstatus = 0x400,
    reqstatus = 0x404,
    crv = 0x504,
    rren = 0x508,
    config = 0x50C,
    rr = 0x600,
  };
  static constexpr auto settings =
      std::to_array<Setting>({{crv, 0xFFFFFFFF, 0xFFFFFFFF}, {rren, 0xFF, 1}, {config, 9, 1}});

  [[nodiscard]] bool running() const { return due_at_ != never; }
  void restart(Context& /*board*/) override {
    due_at_ = never;
    timed_out_ = false;
  }
  bool trigger(Context& board, std::uint32_t task) override {
    if (!bit(setting(config), 0)) fault("a watchdog that pauses during sleep is not modelled");
    if (task == start && !running()) reload(board);
    return task == start;
  }
  void reload(const Context& board) {
    awaited_ = setting(rren);
    due_at_ = SlowClock::time_of(SlowClock::ticks_by(board.now()) + setting(crv) + 1);
  }

  States due_at_ = never;
  /// The reload registers that have still to be written.
  std::uint32_t awaited_ = 0;
  /// Its interrupt has put the reset off by two ticks.
  bool timed_out_ = false;
};

}  // namespace hinoki::simulator::microbit
