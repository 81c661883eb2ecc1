#include "simulator/ms7727cp01/bus_controller.h"

#include "simulator/ms7727cp01/timers.h"

namespace hinoki::simulator::ms7727cp01 {

void BusController::reset(Context& board, ResetKind kind) {
  if (kind != ResetKind::manual) RegisterFile::reset(board, kind);
  if (kind == ResetKind::power_on) sdram_mode_set_ = false;
}

std::uint32_t BusController::read(Context& board, std::uint32_t row, unsigned /*size*/) {
  if (row >= stored_.size()) fault("the SDRAM's mode register cannot be read");
  return row == named("RFCR") ? refresh_count(board.now()) : stored_[row];
}

void BusController::write(Context& board, std::uint32_t row, unsigned /*size*/,
                          std::uint32_t value) {
  if (row >= stored_.size()) {
    sdram_mode_set_ = true;
    return;
  }
  if (row < named("RTCSR")) {
    stored_[row] = value;
    board.memory_changed();
    return;
  }
  stored_[named("RFCR")] = refresh_count(board.now());
  refreshes_counted_at_ = board.now();
  if (row == named("RFCR")) {
    // Its key has only six bits, above ten of data.
    require_key(bus_registers[row], value & ~0x300U, 0xA4);
    stored_[row] = value & 0x3FF;
    return;
  }
  require_key(bus_registers[row], value, 0xA5);
  if (row == named("RTCSR") && (value & 0x42) != 0) {
    fault("the refresh controller's interrupts are not modelled");
  }
  stored_[row] = value & 0xFF;
}

std::uint32_t BusController::refresh_count(States now) const {
  constexpr std::array<States, 8> bus_clocks{0, 4, 16, 64, 256, 1024, 2048, 4096};
  const States period =
      2 * bus_clocks[stored_[named("RTCSR")] >> 3 & 7] * (stored_[named("RTCOR")] + 1);
  const States since = period != 0 ? (now - refreshes_counted_at_) / period : 0;
  return (stored_[named("RFCR")] + since) & 0x3FF;
}

void BusController::check_sdram(std::uint32_t address) const {
  const char* missing = nullptr;
  if (!sdram_mode_set_) missing = "its mode register was not written";
  if (!bit(stored_[named("MCR")], 2)) missing = "MCR.RFSH is clear";
  if ((stored_[named("BCR1")] & 0x18) != 0x08) missing = "BCR1 does not make area 3 SDRAM";
  if (missing != nullptr) fault("SDRAM at {:#010x} was used before set-up: {}", address, missing);
}

}  // namespace hinoki::simulator::ms7727cp01
