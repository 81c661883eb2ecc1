#pragma once

#include <array>
#include <cstdint>

#include "simulator/core/register_file.h"

namespace hinoki::simulator::ms7727cp01 {

inline constexpr auto bus_registers = std::to_array<Register>({
    {0xFFFFFF60, 2, "BCR1"},
    {0xFFFFFF62, 2, "BCR2", 0x3FF0},
    {0xFFFFFF64, 2, "WCR1", 0x3FF3},
    {0xFFFFFF66, 2, "WCR2", 0xFFFF},
    {0xFFFFFF68, 2, "MCR"},
    {0xFFFFFF6C, 2, "PCR"},
    {0xFFFFFF6E, 2, "RTCSR"},
    {0xFFFFFF70, 2, "RTCNT"},
    {0xFFFFFF72, 2, "RTCOR"},
    {0xFFFFFF74, 2, "RFCR"},
});

/// The SH7727's bus state controller, with its refresh count and the SDRAM's mode register.
class BusController : public RegisterFile<bus_registers> {
 public:
  /// A write anywhere here sends the low address bits to the SDRAM as its mode.
  static constexpr Span sdram_mode_window{0xFFFFE000, 0x1000, bus_registers.size()};

  void reset(Context& board, ResetKind kind) override;
  std::uint32_t read(Context& board, std::uint32_t row, unsigned size) override;
  void write(Context& board, std::uint32_t row, unsigned size, std::uint32_t value) override;

  /// Faults unless the board's SDRAM would work.
  void check_sdram(std::uint32_t address) const;

 private:
  [[nodiscard]] std::uint32_t refresh_count(States now) const;

  bool sdram_mode_set_ = false;
  /// When RFCR had its stored value.
  States refreshes_counted_at_ = 0;
};

}  // namespace hinoki::simulator::ms7727cp01
