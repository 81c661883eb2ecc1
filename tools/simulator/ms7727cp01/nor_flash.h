#pragma once

#include <chrono>
#include <cstdint>

#include "simulator/core/device.h"
#include "simulator/core/flash_cells.h"
#include "simulator/ms7727cp01/nor_chip.h"

namespace hinoki::simulator::ms7727cp01 {

/// The board's flash, at address 0. It takes the usual times of its CFI table.
class NorFlash : public Device {
 public:
  static constexpr std::uint32_t size = NorChip::size;

  explicit NorFlash(Storage& storage) : storage_(&storage) {}

  void connect(Context& board) override {
    chip_ = {board.states_in(std::chrono::microseconds(16)),
             board.states_in(std::chrono::milliseconds(1024))};
  }
  void reset(Context& /*board*/, ResetKind kind) override {
    if (kind == ResetKind::power_on) chip_.reset();
  }
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned width) override {
    if (width == 4) {
      const std::uint32_t low = read(board, offset, 2);
      return low | read(board, offset + 2, 2) << 16;
    }
    // It may have finished during this very access.
    const std::uint8_t* const cells = storage_->find(offset & ~1U).byte;
    const std::uint32_t word =
        hidden().holds(offset) ? chip_.read(offset) : cells[0] | cells[1] << 8;
    return width == 2 ? word : word >> 8 * (offset % 2) & 0xFF;
  }
  void write(Context& board, std::uint32_t offset, unsigned width, std::uint32_t value) override {
    if (chip_.busy_until()) fault("write to flash memory at {:#010x} while it is busy", offset);
    const NorChip::Outcome outcome =
        width == 2 ? chip_.write(offset, value, board.now()) : NorChip::Outcome{true};
    if (outcome.is_ignored) {
      fault("write to flash memory at {:#010x}, which is not part of a command", offset);
    }
    if (const auto& change = outcome.change) {
      change_flash(board, *storage_, change->range, [&](auto cells) { change->apply(cells); });
    }
    if (hidden().size != 0) board.memory_changed();
  }
  void advance(Context& board, States /*from*/) override { chip_.advance(board.now()); }
  [[nodiscard]] States next_event(const Context& /*board*/) const override {
    return chip_.busy_until().value_or(never);
  }

  [[nodiscard]] Range hidden() const { return chip_.hidden(); }

 private:
  Storage* storage_;
  NorChip chip_{0, 0};
};

}  // namespace hinoki::simulator::ms7727cp01
