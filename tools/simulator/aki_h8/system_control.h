#pragma once

#include <array>
#include <cstdint>

#include "simulator/core/register_file.h"
#include "simulator/h8300h/cpu.h"

namespace hinoki::simulator::aki_h8 {

inline constexpr auto system_registers = std::to_array<Register>({
    {0xFEE011, 1, "MDCR", 0xC5},  // Mode 5.
    {0xFEE012, 1, "SYSCR", 0x09},
    {0xFEE013, 1, "BRCR", 0xFE},
    {0xFEE01A, 1, "DASTCR", 0xFE},
    {0xFEE01C, 1, "MSTCRH", 0x78},
    {0xFEE01D, 1, "MSTCRL"},
    {0xFEE01E, 1, "ADRCR", 0xFF},
    {0xFEE01F, 1, "CSCR", 0x0F},
});

/// The registers that set up the chip as a whole.
class SystemControl : public RegisterFile<system_registers> {
 public:
  explicit SystemControl(h8300h::CpuState& cpu) : cpu_(&cpu) {}

  void write(Context& /*board*/, std::uint32_t row, unsigned /*size*/,
             std::uint32_t value) override {
    if (row == named("MDCR")) return;
    if (row == named("SYSCR")) {
      if (!bit(value, 0)) fault("turning the on-chip RAM off with SYSCR.RAME is not modelled");
      cpu_->ui_masks = !bit(value, 3);
    }
    // The rest of the two registers stops modules that are not modelled anyway.
    if ((row == named("MSTCRH") && (value & 0x07) != 0) ||
        (row == named("MSTCRL") && (value & 0x3C) != 0)) {
      fault("stopping the clock of a timer, an SCI or the DRAM interface is not modelled");
    }
    stored_[row] = value;
  }

  [[nodiscard]] bool standby_on_sleep() const { return bit(stored_[named("SYSCR")], 7); }
  [[nodiscard]] bool nmi_on_rising_edge() const { return bit(stored_[named("SYSCR")], 2); }

 private:
  h8300h::CpuState* cpu_;
};

}  // namespace hinoki::simulator::aki_h8
