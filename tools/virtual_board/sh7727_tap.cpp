#include "virtual_board/sh7727_tap.h"

// Instructions and cell numbers are those of UrJTAG's description of the chip (Matan Ziv-Av, 2003).

namespace hinoki::virtual_board {
namespace {

enum TapState : std::uint8_t {
  test_reset,
  idle,
  select_dr,
  capture_dr,
  shift_dr,
  exit1_dr,
  pause_dr,
  exit2_dr,
  update_dr,
  select_ir,
  capture_ir,
  shift_ir,
  exit1_ir,
  pause_ir,
  exit2_ir,
  update_ir,
};

// IEEE 1149.1: the next state with TMS low, and with TMS high.
constexpr std::array<std::array<TapState, 2>, 16> next_state = {{{idle, test_reset},
                                                                 {idle, select_dr},
                                                                 {capture_dr, select_ir},
                                                                 {shift_dr, exit1_dr},
                                                                 {shift_dr, exit1_dr},
                                                                 {pause_dr, update_dr},
                                                                 {pause_dr, exit2_dr},
                                                                 {shift_dr, update_dr},
                                                                 {idle, select_dr},
                                                                 {capture_ir, test_reset},
                                                                 {shift_ir, exit1_ir},
                                                                 {shift_ir, exit1_ir},
                                                                 {pause_ir, update_ir},
                                                                 {pause_ir, exit2_ir},
                                                                 {shift_ir, update_ir},
                                                                 {idle, select_dr}}};

constexpr std::uint16_t drive_pins = 0x0fff;
constexpr std::uint16_t sample_pins = 0x4fff;
constexpr std::uint32_t chip_id = 0x0004200f;

}  // namespace

std::uint8_t Sh7727Tap::clock(std::uint8_t tms, std::uint8_t tdi, unsigned count) {
  unsigned tdo = 0;
  for (unsigned bit = 0; bit < count; ++bit, ++clocks_) {
    if (state_ == shift_dr || state_ == shift_ir) {
      tdo |= static_cast<unsigned>(shifter_[head_]) << bit;
      shifter_[head_] = (tdi >> bit & 1) != 0;
      if (++head_ == length_) head_ = 0;
    }
    const std::uint8_t next = next_state[state_][tms >> bit & 1];
    if (next == state_) continue;
    state_ = next;
    act_in_new_state();
  }
  return tdo;
}

void Sh7727Tap::act_in_new_state() {
  const bool boundary = instruction_ == drive_pins || instruction_ == sample_pins;
  if (state_ == test_reset) {
    instruction_ = identify;
    apply_pins();
  } else if (state_ == capture_ir) {
    load(1, 16);
  } else if (state_ == update_ir) {
    instruction_ = 0;
    for (unsigned bit = 0; bit < 16; ++bit) instruction_ |= cell(bit) ? 1 << bit : 0;
    apply_pins();
  } else if (state_ == capture_dr && boundary) {
    capture_pins();
  } else if (state_ == capture_dr) {
    load(instruction_ == identify ? chip_id : 0, instruction_ == identify ? 32 : 1);
  } else if (state_ == update_dr && boundary) {
    for (unsigned number = 0, place = head_; number < boundary_length; ++number) {
      latch_[number] = shifter_[place];
      if (++place == boundary_length) place = 0;
    }
    apply_pins();
  }
}

void Sh7727Tap::load(std::uint32_t value, unsigned length) {
  length_ = length;
  head_ = 0;
  for (unsigned bit = 0; bit < length; ++bit) shifter_[bit] = (value >> bit & 1) != 0;
}

// A pin that is not driven is pulled high.
bool Sh7727Tap::pin(unsigned output, unsigned control) const {
  return instruction_ != drive_pins || latch_[control] || latch_[output];
}

std::uint32_t Sh7727Tap::address_pins() const {
  std::uint32_t address = 0;
  for (unsigned line = 1; line <= 22; ++line) {
    address |= pin(265 - line, 217 - line) ? 1U << (line - 1) : 0;
  }
  return address;
}

std::uint16_t Sh7727Tap::data_pins() const {
  std::uint16_t word = 0;
  for (unsigned line = 0; line < 16; ++line) word |= pin(315 + line, 280 + line) ? 1U << line : 0;
  return word;
}

// Another area's chip on the bus would spoil the cycle.
bool Sh7727Tap::flash_selected() const {
  for (unsigned other = 0; other < 5; ++other) {
    if (!pin(230 - other, 182 - other)) return false;
  }
  return !pin(231, 183);
}

std::uint16_t Sh7727Tap::read_flash(std::uint32_t offset) {
  chip_.advance(clocks_);
  return chip_.hidden().holds(offset) ? chip_.read(offset)
                                      : cells_[offset] | cells_[offset + 1] << 8;
}

void Sh7727Tap::write_flash(std::uint32_t offset, std::uint16_t word) {
  chip_.advance(clocks_);
  if (const auto change = chip_.write(offset, word, clocks_).change) {
    change->apply(cells_.subspan(change->range.first, change->range.size));
  }
}

void Sh7727Tap::capture_pins() {
  length_ = boundary_length;
  head_ = 0;
  shifter_.fill(true);
  shifter_[53] = false;  // MD4 high and MD3 low: area 0 is 16 bits wide.
  std::uint16_t word = data_pins();
  if (flash_selected() && !pin(238, 190)) word &= read_flash(2 * address_pins() % cells_.size());
  for (unsigned line = 0; line < 16; ++line) shifter_[360 + line] = (word >> line & 1) != 0;
}

// The flash takes the address as the write strobe falls, and the data as it rises.
void Sh7727Tap::apply_pins() {
  const bool writing = flash_selected() && pin(238, 190) && !pin(237, 189);
  if (writing && !writing_) write_address_ = address_pins();
  if (!writing && writing_) write_flash(2 * write_address_ % cells_.size(), data_pins());
  writing_ = writing;
}

}  // namespace hinoki::virtual_board
