#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "virtual_board/chip.h"
#include "virtual_board/flash_terms.h"

namespace hinoki::virtual_board {

/// An nRF51's address space as a debugger sees it, with bus errors, true factory information and
/// flash that starts out with a content.
class Nrf51Memory {
 public:
  static constexpr Range usual_ram{0x20000000, 16 << 10};

  /// Programs the chip with `flash`, which save_flash() then keeps up to date.
  Nrf51Memory(ChipBus& bus, std::span<std::uint8_t> flash, Range ram);

  [[nodiscard]] const Range& ram() const { return ram_; }

  std::optional<std::uint32_t> read(std::uint32_t address, unsigned size);
  bool write(std::uint32_t address, unsigned size, std::uint32_t value);

  /// Looks only if the debugger has used the flash controller, or if `always`.
  void save_flash(bool always = false);
  /// False for erased flash, and where there is no memory.
  bool holds_code(std::uint32_t address);
  /// Where code that starts at `pc` could meet a BKPT instruction.
  std::vector<std::uint32_t> find_bkpt_instructions(std::uint32_t pc);

 private:
  ChipBus& bus_;
  std::span<std::uint8_t> flash_;
  Range ram_;
  bool flash_changed_ = true;
  std::vector<std::uint32_t> bkpt_in_flash_;
};

}  // namespace hinoki::virtual_board
