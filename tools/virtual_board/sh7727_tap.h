#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "simulator/ms7727cp01/nor_chip.h"

namespace hinoki::virtual_board {

/// The JTAG port of an SH7727 whose area 0 holds a NOR chip. Time passes only by its clock, which
/// is taken to run at 1 MHz.
class Sh7727Tap {
 public:
  explicit Sh7727Tap(std::span<std::uint8_t> flash) : cells_(flash) { latch_.fill(true); }

  /// Gives up to eight clocks, from bit 0 up, and returns what TDO showed before each.
  std::uint8_t clock(std::uint8_t tms, std::uint8_t tdi, unsigned count);

 private:
  static constexpr unsigned boundary_length = 392;
  static constexpr std::uint16_t identify = 0xefff;

  void act_in_new_state();
  void load(std::uint32_t value, unsigned length);
  [[nodiscard]] bool cell(unsigned number) const { return shifter_[(head_ + number) % length_]; }
  [[nodiscard]] bool pin(unsigned output, unsigned control) const;
  [[nodiscard]] std::uint32_t address_pins() const;
  [[nodiscard]] std::uint16_t data_pins() const;
  [[nodiscard]] bool flash_selected() const;
  std::uint16_t read_flash(std::uint32_t offset);
  void write_flash(std::uint32_t offset, std::uint16_t word);
  void capture_pins();
  void apply_pins();

  std::span<std::uint8_t> cells_;
  // A word takes as long as the CFI table allows. A sector is far quicker than a real one.
  simulator::ms7727cp01::NorChip chip_{512, 8000};
  std::uint8_t state_ = 0;
  std::uint16_t instruction_ = identify;
  std::uint64_t clocks_ = 0;
  // Whichever register is being shifted, as a ring whose cell 0 is at `head_`.
  std::array<bool, boundary_length> shifter_{};
  unsigned length_ = 1;
  unsigned head_ = 0;
  std::array<bool, boundary_length> latch_{};
  bool writing_ = false;
  std::uint32_t write_address_ = 0;
};

}  // namespace hinoki::virtual_board
