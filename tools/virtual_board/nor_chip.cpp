#include "virtual_board/nor_chip.h"

#include <array>
#include <cstring>
#include <utility>

namespace hinoki::flash {
namespace {

// A word takes as long as the CFI table allows. A sector is far quicker than a real one.
constexpr std::uint64_t word_time = 512;
constexpr std::uint64_t sector_time = 8000;
constexpr std::uint16_t toggle_bit = 0x40;

constexpr std::uint32_t cfi_start = 0x10;
constexpr std::array<std::uint8_t, 41> cfi_table = {
    'Q',  'R',  'Y', 2, 0, 0, 0, 0, 0, 0, 0,  // command set
    0x27, 0x36, 0,   0,                       // voltages
    4,    0,    10,  0, 5, 0, 4, 0,           // usual and longest times, as powers of 2
    23,   2,    0,   0, 0, 3,                 // size, bus widths, write buffer, regions
    7,    0,    32,  0,                       // 8 x 8 KiB
    125,  0,    0,   1,                       // 126 x 64 KiB
    7,    0,    32,  0};

}  // namespace

std::uint16_t NorChip::read(std::uint32_t address, std::uint64_t now) {
  if (now < busy_until_) return status_ ^= toggle_bit;
  const std::uint32_t low = address & 0xff;
  if (shows_ == Shows::cfi)
    return low - cfi_start < cfi_table.size() ? cfi_table[low - cfi_start] : 0;
  if (shows_ == Shows::identity) return std::array<std::uint16_t, 4>{0x0004, 0x227e}[low % 4];
  const std::size_t offset = std::size_t{address} * 2 % cells_.size();
  return cells_[offset] | cells_[offset + 1] << 8;
}

void NorChip::write(std::uint32_t address, std::uint16_t word, std::uint64_t now) {
  if (now < busy_until_) return;
  if (awaits_ != Awaits::word_to_program) {
    take_command(address, word & 0xff, now);
    return;
  }
  const std::size_t offset = std::size_t{address} * 2 % cells_.size();
  cells_[offset] &= word & 0xff;
  cells_[offset + 1] &= word >> 8;
  awaits_ = Awaits::unlock_1;
  status_ = ~word & 0x80;
  busy_until_ = now + word_time;
}

void NorChip::take_command(std::uint32_t address, std::uint8_t command, std::uint64_t now) {
  const auto is = [&](Awaits step, std::uint8_t value, std::uint32_t place) {
    return awaits_ == step && command == value && (address & 0x7ff) == place;
  };
  const bool erase_armed = std::exchange(erase_armed_, false);
  Awaits next = Awaits::unlock_1;
  if (command == 0xf0) {
    shows_ = Shows::contents;
  } else if (is(Awaits::unlock_1, 0x98, 0x55)) {
    shows_ = Shows::cfi;
  } else if (shows_ != Shows::contents) {
    return;
  } else if (is(Awaits::unlock_1, 0xaa, 0x555) || is(Awaits::unlock_2, 0x55, 0x2aa)) {
    next = awaits_ == Awaits::unlock_1 ? Awaits::unlock_2 : Awaits::command;
    erase_armed_ = erase_armed;
  } else if (awaits_ == Awaits::command && erase_armed && command == 0x30) {
    erase_sector(address);
    status_ = 0;
    busy_until_ = now + sector_time;
  } else if (is(Awaits::command, 0x80, 0x555)) {
    erase_armed_ = true;
  } else if (is(Awaits::command, 0x90, 0x555)) {
    shows_ = Shows::identity;
  } else if (is(Awaits::command, 0xa0, 0x555)) {
    next = Awaits::word_to_program;
  }
  awaits_ = next;
}

void NorChip::erase_sector(std::uint32_t address) {
  constexpr std::size_t small = 8 << 10;
  constexpr std::size_t large = 64 << 10;
  const std::size_t offset = std::size_t{address} * 2 % cells_.size();
  const std::size_t size = offset < large || offset >= cells_.size() - large ? small : large;
  std::memset(&cells_[offset / size * size], 0xff, size);
}

}  // namespace hinoki::flash
