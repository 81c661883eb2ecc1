#pragma once

#include <array>
#include <cstdint>

#include "simulator/core/bits.h"
#include "simulator/core/register_file.h"

namespace hinoki::simulator::ms7727cp01 {

/// The CPU's clock is 2 to this power times the peripheral clock.
inline constexpr unsigned peripheral_clock_shift = 2;

/// For the registers that take a key in the upper byte of what is written.
void require_key(const Register& name, std::uint32_t value, std::uint32_t key);

inline constexpr auto timer_registers = std::to_array<Register>({
    {0xFFFFFE94, 4, "TCOR0"},
    {0xFFFFFE98, 4, "TCNT0"},
    {0xFFFFFE9C, 2, "TCR0"},
    {0xFFFFFEA0, 4, "TCOR1"},
    {0xFFFFFEA4, 4, "TCNT1"},
    {0xFFFFFEA8, 2, "TCR1"},
    {0xFFFFFEAC, 4, "TCOR2"},
    {0xFFFFFEB0, 4, "TCNT2"},
    {0xFFFFFEB4, 2, "TCR2"},
    {0xFFFFFE92, 1, "TSTR"},
});

/// The SH7727's timer unit (TMU), with a line for each of its three channels.
class Timers : public RegisterFile<timer_registers> {
 public:
  void reset(Context& /*board*/, ResetKind /*kind*/) override { *this = {}; }
  std::uint32_t read(Context& board, std::uint32_t row, unsigned size) override;
  void write(Context& board, std::uint32_t row, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  [[nodiscard]] std::uint32_t requests() const override {
    return channels_with(underflow | interrupt_enable);
  }
  [[nodiscard]] std::uint32_t armed() const override {
    return channels_with(interrupt_enable) & stored_[named("TSTR")];
  }
  bool force(Context& board, unsigned line) override;

 private:
  // Bits of TCR.
  static constexpr std::uint32_t underflow = 0x100;
  static constexpr std::uint32_t interrupt_enable = 0x20;

  struct Channel {
    std::uint32_t tcor = 0xFFFFFFFF;
    std::uint32_t tcnt = 0xFFFFFFFF;
    std::uint32_t tcr = 0;

    [[nodiscard]] Prescaler clock() const { return {peripheral_clock_shift + 2 + 2 * (tcr & 3)}; }
    void expire() {
      tcnt = tcor;
      tcr |= underflow;
    }
  };

  [[nodiscard]] bool running(unsigned channel) const {
    return bit(stored_[named("TSTR")], channel);
  }
  [[nodiscard]] std::uint32_t channels_with(std::uint32_t tcr_bits) const {
    const auto has = [&](unsigned channel) {
      return (~channels_[channel].tcr & tcr_bits) == 0 ? 1U << channel : 0;
    };
    return has(0) | has(1) | has(2);
  }

  std::array<Channel, 3> channels_{};
};

inline constexpr auto watchdog_registers = std::to_array<Register>({
    {0xFFFFFF84, 1, "WTCNT", 0, 2},
    {0xFFFFFF86, 1, "WTCSR", 0, 2},
});

/// The SH7727's watchdog timer (WDT).
class Watchdog : public RegisterFile<watchdog_registers> {
 public:
  void reset(Context& board, ResetKind kind) override {
    // It is out of reach of a reset that the chip causes itself.
    if (kind == ResetKind::power_on) RegisterFile::reset(board, kind);
  }
  void write(Context& board, std::uint32_t row, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  [[nodiscard]] std::uint32_t requests() const override { return has(interval_overflow) ? 1 : 0; }
  bool force(Context& board, unsigned line) override;

 private:
  // Bits of WTCSR.
  static constexpr std::uint32_t enable = 0x80;
  static constexpr std::uint32_t watchdog_mode = 0x40;
  static constexpr std::uint32_t manual_reset = 0x20;
  static constexpr std::uint32_t watchdog_overflow = 0x10;
  static constexpr std::uint32_t interval_overflow = 0x08;

  [[nodiscard]] bool has(std::uint32_t bits) const { return (stored_[named("WTCSR")] & bits) != 0; }
  [[nodiscard]] Prescaler clock() const;
};

}  // namespace hinoki::simulator::ms7727cp01
