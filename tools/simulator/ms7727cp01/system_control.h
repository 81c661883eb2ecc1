#pragma once

#include <array>
#include <cstdint>

#include "simulator/core/register_file.h"
#include "simulator/sh3/cpu.h"

namespace hinoki::simulator::ms7727cp01 {

inline constexpr auto system_registers = std::to_array<Register>({
    // Exceptions. The CPU holds these.
    {0x04000000, 4, "INTEVT2"},
    {0xFFFFFFD8, 4, "INTEVT"},
    {0xFFFFFFD4, 4, "EXPEVT"},
    {0xFFFFFFD0, 4, "TRA"},
    {0xFFFFFFFC, 4, "TEA"},
    // Clocks and standby.
    {0xFFFFFF80, 2, "FRQCR", 0x0112},
    {0xFFFFFF82, 1, "STBCR"},
    {0xFFFFFF88, 1, "STBCR2"},
    {0x04000230, 1, "STBCR3"},
    // User break controller.
    {0xFFFFFF90, 4, "BDRB"},
    {0xFFFFFF94, 4, "BDMRB"},
    {0xFFFFFF98, 4, "BRCR"},
    {0xFFFFFFA0, 4, "BARB"},
    {0xFFFFFFA4, 4, "BAMRB"},
    {0xFFFFFFA8, 2, "BBRB"},
    {0xFFFFFFB0, 4, "BARA"},
    {0xFFFFFFB4, 4, "BAMRA"},
    {0xFFFFFFB8, 2, "BBRA"},
    // Cache and MMU.
    {0xFFFFFFE0, 4, "MMUCR"},
    {0xFFFFFFEC, 4, "CCR"},
    {0xFFFFFFF0, 4, "PTEH"},
    {0xFFFFFFF4, 4, "PTEL"},
    {0xFFFFFFF8, 4, "TTB"},
});

/// The registers of the SH7727's core. Most only hold a value, and refuse one that would matter.
class SystemControl : public RegisterFile<system_registers> {
 public:
  explicit SystemControl(sh3::CpuState& cpu) : cpu_(&cpu) {}

  std::uint32_t read(Context& board, std::uint32_t row, unsigned size) override;
  void write(Context& board, std::uint32_t row, unsigned size, std::uint32_t value) override;

  [[nodiscard]] bool standby_on_sleep() const { return bit(stored_[named("STBCR")], 7); }

 private:
  sh3::CpuState* cpu_;
};

}  // namespace hinoki::simulator::ms7727cp01
