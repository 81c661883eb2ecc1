#include "simulator/ms7727cp01/system_control.h"

namespace hinoki::simulator::ms7727cp01 {

std::uint32_t SystemControl::read(Context& /*board*/, std::uint32_t row, unsigned /*size*/) {
  const std::array in_cpu{cpu_->intevt2, cpu_->intevt, cpu_->expevt, cpu_->tra, cpu_->tea};
  return row < in_cpu.size() ? in_cpu[row] : stored_[row];
}

void SystemControl::write(Context& /*board*/, std::uint32_t row, unsigned /*size*/,
                          std::uint32_t value) {
  switch (row) {
    case named("INTEVT"):
      cpu_->intevt = value & 0xFFF;
      break;
    case named("EXPEVT"):
      cpu_->expevt = value & 0xFFF;
      break;
    case named("TRA"):
      cpu_->tra = value & 0x3FC;
      break;
    case named("TEA"):
      cpu_->tea = value;
      break;
    case named("FRQCR"):
      if (value != stored_[row]) fault("changing the clock ratios in FRQCR is not modelled");
      break;
    case named("STBCR"):
      if (bit(value, 2)) fault("stopping the TMU's clock in STBCR is not modelled");
      break;
    case named("BBRA"):
    case named("BBRB"):
      if ((value & 0x30) != 0 && (value & 0x0C) != 0) {
        fault("the user break controller is not modelled");
      }
      break;
    case named("MMUCR"):
      if (bit(value, 0)) fault("the MMU was turned on, but is not modelled");
      value &= ~0x04U;  // The flush bits always read as 0.
      break;
    case named("CCR"):
      value &= 0x07;
      break;
    default:
      break;
  }
  stored_[row] = value;
}

}  // namespace hinoki::simulator::ms7727cp01
