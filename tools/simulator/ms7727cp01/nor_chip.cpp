#include "simulator/ms7727cp01/nor_chip.h"

#include <algorithm>
#include <array>
#include <utility>

namespace hinoki::simulator::ms7727cp01 {
namespace {

constexpr std::uint32_t cfi_start = 0x10;
constexpr std::array<std::uint8_t, 41> cfi_table = {
    'Q',  'R',  'Y', 2, 0, 0, 0, 0, 0, 0, 0,  // command set
    0x27, 0x36, 0,   0,                       // voltages
    4,    0,    10,  0, 5, 0, 4, 0,           // usual and longest times, as powers of 2
    23,   2,    0,   0, 0, 3,                 // size, bus widths, write buffer, regions
    7,    0,    32,  0,                       // 8 x 8 KiB
    125,  0,    0,   1,                       // 126 x 64 KiB
    7,    0,    32,  0};

Range sector_at(std::uint32_t offset) {
  constexpr std::uint32_t small = 8 << 10;
  constexpr std::uint32_t large = 64 << 10;
  const std::uint32_t size = offset < large || offset >= NorChip::size - large ? small : large;
  return {offset / size * size, size};
}

}  // namespace

void NorChip::Change::apply(std::span<std::uint8_t> cells) const {
  if (!word) {
    std::fill(cells.begin(), cells.end(), 0xFF);
    return;
  }
  cells[0] &= *word & 0xFF;
  cells[1] &= *word >> 8;
}

void NorChip::advance(std::uint64_t now) {
  if (shows_ == Shows::status && now >= busy_until_) shows_ = Shows::contents;
}

std::optional<std::uint64_t> NorChip::busy_until() const {
  return shows_ == Shows::status ? std::optional(busy_until_) : std::nullopt;
}

void NorChip::show(Shows what, std::uint32_t offset) {
  constexpr std::array<std::uint32_t, 5> bounds{0, 1 << 20, 4 << 20, 7 << 20, size};
  const auto* const end = std::upper_bound(bounds.begin(), bounds.end(), offset);
  shows_ = what;
  bank_ = {end[-1], end[0] - end[-1]};
}

std::uint16_t NorChip::read(std::uint32_t offset) {
  constexpr std::uint16_t toggle_bit = 0x40;
  if (shows_ == Shows::status) return status_ ^= toggle_bit;
  const std::uint32_t place = offset / 2 & 0xFF;
  if (shows_ == Shows::cfi) {
    return place - cfi_start < cfi_table.size() ? cfi_table[place - cfi_start] : 0;
  }
  constexpr std::array<std::uint16_t, 16> identity{0x0004, 0x227E, 0, 0, 0, 0, 0,      0,
                                                   0,      0,      0, 0, 0, 0, 0x2202, 0x2201};
  return identity[place % identity.size()];
}

NorChip::Outcome NorChip::begin(const Change& change, std::uint64_t now) {
  show(Shows::status, change.range.first);
  // Bit 7 is the opposite of what it will be, and bit 3 says that an erasure has begun.
  status_ = change.word ? ~*change.word & 0x80 : 0x08;
  busy_until_ = now + (change.word ? word_time_ : sector_time_);
  return {.change = change};
}

NorChip::Outcome NorChip::write(std::uint32_t offset, std::uint16_t word, std::uint64_t now) {
  if (shows_ == Shows::status) return {.is_ignored = true};
  const Awaits step = std::exchange(awaits_, Awaits::unlock_1);
  const bool erase_armed = std::exchange(erase_armed_, false);
  if (step == Awaits::word_to_program) return begin({{offset & ~1U, 2}, word}, now);

  const std::uint8_t command = word & 0xFF;
  const auto is = [&](Awaits wanted_step, std::uint8_t value, std::uint32_t word_address) {
    return step == wanted_step && command == value && (offset / 2 & 0x7FF) == word_address;
  };
  if (command == 0xF0) {
    shows_ = Shows::contents;
  } else if (is(Awaits::unlock_1, 0x98, 0x55)) {
    show(Shows::cfi, offset);
  } else if (shows_ != Shows::contents) {
    return {.is_ignored = true};
  } else if (is(Awaits::unlock_1, 0xAA, 0x555) || is(Awaits::unlock_2, 0x55, 0x2AA)) {
    awaits_ = step == Awaits::unlock_1 ? Awaits::unlock_2 : Awaits::command;
    erase_armed_ = erase_armed;
  } else if (step == Awaits::command && erase_armed && command == 0x30) {
    return begin({sector_at(offset)}, now);
  } else if (is(Awaits::command, 0x80, 0x555)) {
    erase_armed_ = true;
  } else if (is(Awaits::command, 0x90, 0x555)) {
    show(Shows::identity, offset);
  } else if (is(Awaits::command, 0xA0, 0x555)) {
    awaits_ = Awaits::word_to_program;
  } else {
    return {.is_ignored = true};
  }
  return {};
}

}  // namespace hinoki::simulator::ms7727cp01
