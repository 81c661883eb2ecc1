#pragma once

#include <array>
#include <cstdint>

#include "simulator/microbit/peripheral.h"

namespace hinoki::simulator::microbit {

/// POWER and CLOCK, which share their addresses and their interrupt. Every oscillator is exact.
class PowerClock : public Peripheral<> {
 public:
  /// `counters` are the addresses of the devices that the slow clock drives.
  PowerClock(const Site& site, std::array<std::uint32_t, 2> counters)
      : Peripheral(site, settings), counters_(counters) {}

  void reset(Context& board, ResetKind kind) override;
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;

  [[nodiscard]] bool slow_clock_runs() const { return slow_.runs; }

 private:
  enum Offset : std::uint16_t {
    hfclkstart = 0x000,
    hfclkstop = 0x004,
    lfclkstart = 0x008,
    lfclkstop = 0x00C,
    constlat = 0x078,
    lowpwr = 0x07C,
    hfclkstarted = 0x100,
    lfclkstarted = 0x104,
    resetreas = 0x400,
    hfclkrun = 0x408,
    hfclkstat = 0x40C,
    lfclkrun = 0x414,
    lfclkstat = 0x418,
    pofcon = 0x510,
    lfclksrc = 0x518,
    gpregret = 0x51C,
    ramon = 0x524,
    xtalfreq = 0x550,
    ramonb = 0x554,
    dcdcen = 0x578,
  };
  static constexpr auto settings = std::to_array<Setting>({{pofcon, 7},
                                                           {lfclksrc, 3},
                                                           {gpregret, 0xFF},
                                                           {ramon, 0x3000F, 3},
                                                           {xtalfreq, 0xFF, 0xFF},
                                                           {ramonb, 0x30003, 3},
                                                           {dcdcen, 1}});

  struct Oscillator {
    bool runs = false;
    States ready_at = never;

    [[nodiscard]] std::uint32_t is_requested() const { return runs || ready_at != never ? 1 : 0; }
  };

  void restart(Context& /*board*/) override { crystal_ = slow_ = {}; }
  bool trigger(Context& board, std::uint32_t task) override;
  void switch_slow_clock(Context& board, bool on);

  std::array<std::uint32_t, 2> counters_;
  Oscillator crystal_;
  Oscillator slow_;
  std::uint32_t reset_reasons_ = 0;
};

}  // namespace hinoki::simulator::microbit
