#pragma once

#include <array>
#include <cstdint>

#include "simulator/core/register_file.h"

namespace hinoki::simulator::ms7727cp01 {

/// The counters are undefined until a program sets them. Here they hold no valid date.
inline constexpr auto clock_registers = std::to_array<Register>({
    {0xFFFFFEC2, 1, "RSECCNT", 0x7D},
    {0xFFFFFEC4, 1, "RMINCNT", 0x7D},
    {0xFFFFFEC6, 1, "RHRCNT", 0x3D},
    {0xFFFFFEC8, 1, "RWKCNT", 0x05},
    {0xFFFFFECA, 1, "RDAYCNT", 0x3D},
    {0xFFFFFECC, 1, "RMONCNT", 0x1D},
    {0xFFFFFECE, 1, "RYRCNT", 0xFD},
    {0xFFFFFED0, 1, "RSECAR"},
    {0xFFFFFED2, 1, "RMINAR"},
    {0xFFFFFED4, 1, "RHRAR"},
    {0xFFFFFED6, 1, "RWKAR"},
    {0xFFFFFED8, 1, "RDAYAR"},
    {0xFFFFFEDA, 1, "RMONAR"},
    {0xFFFFFEC0, 1, "R64CNT"},
    {0xFFFFFEDC, 1, "RCR1"},
    {0xFFFFFEDE, 1, "RCR2", 0x09},
});

/// The SH7727's real-time clock (RTC). Its counters go on through every reset, as with a battery.
class RealTimeClock : public RegisterFile<clock_registers> {
 public:
  void connect(Context& board) override { RegisterFile::reset(board, ResetKind::power_on); }
  void reset(Context& board, ResetKind kind) override;
  std::uint32_t read(Context& board, std::uint32_t row, unsigned size) override;
  void write(Context& board, std::uint32_t row, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& board) const override;
  /// A bit each for the alarm, the period and the carry.
  [[nodiscard]] std::uint32_t requests() const override;

 private:
  // RCR1.
  static constexpr std::uint32_t carry_flag = 0x80;
  static constexpr std::uint32_t carry_interrupt = 0x10;
  static constexpr std::uint32_t alarm_interrupt = 0x08;
  static constexpr std::uint32_t alarm_flag = 0x01;
  // RCR2.
  static constexpr std::uint32_t period_flag = 0x80;
  static constexpr std::uint32_t oscillator = 0x08;
  static constexpr std::uint32_t round_to_minute = 0x04;
  static constexpr std::uint32_t reset_divider = 0x02;
  static constexpr std::uint32_t running = 0x01;

  [[nodiscard]] bool rcr1(std::uint32_t bits) const {
    return (~stored_[named("RCR1")] & bits) == 0;
  }
  [[nodiscard]] bool rcr2(std::uint32_t bits) const {
    return (~stored_[named("RCR2")] & bits) == 0;
  }
  /// In states, or 0 if there is none.
  [[nodiscard]] States period(const Context& board) const;
  /// Counts up in BCD. True if it has gone back to `first`.
  bool step(std::uint32_t row, std::uint32_t first, std::uint32_t last);
  void next_minute();
  void next_second();

  /// The states for which the divider has run since it was reset.
  States divider_ = 0;
};

}  // namespace hinoki::simulator::ms7727cp01
