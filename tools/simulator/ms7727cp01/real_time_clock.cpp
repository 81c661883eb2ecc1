#include "simulator/ms7727cp01/real_time_clock.h"

#include <algorithm>
#include <utility>

#include "simulator/core/bits.h"

namespace hinoki::simulator::ms7727cp01 {

void RealTimeClock::reset(Context& /*board*/, ResetKind /*kind*/) {
  for (const std::uint32_t row : {named("RCR1"), named("RCR2")}) {
    stored_[row] = clock_registers[row].initial;
  }
}

std::uint32_t RealTimeClock::read(Context& board, std::uint32_t row, unsigned /*size*/) {
  return row == named("R64CNT") ? divider_ * 128 / board.states_per_second() % 128 : stored_[row];
}

void RealTimeClock::write(Context& /*board*/, std::uint32_t row, unsigned /*size*/,
                          std::uint32_t value) {
  constexpr std::array<std::uint8_t, clock_registers.size()> writable{
      0x7F, 0x7F, 0x3F, 0x07, 0x3F, 0x1F, 0xFF, 0xFF, 0xFF, 0xBF, 0x87, 0xBF, 0x9F, 0, 0x99, 0xF9};
  // These flags can only be cleared.
  if (row == named("RCR1")) value &= stored_[row] | ~alarm_flag;
  if (row == named("RCR2")) {
    value &= stored_[row] | ~period_flag;
    if ((value & (round_to_minute | reset_divider)) != 0) divider_ = 0;
    if ((value & round_to_minute) != 0 && std::exchange(stored_[named("RSECCNT")], 0) >= 0x30) {
      next_minute();
    }
  }
  stored_[row] = value & writable[row];
}

bool RealTimeClock::step(std::uint32_t row, std::uint32_t first, std::uint32_t last) {
  std::uint32_t& count = stored_[row];
  const bool wraps = count >= last;
  count = wraps ? first : count % 16 >= 9 ? (count | 15) + 1 : count + 1;
  return wraps;
}

void RealTimeClock::next_minute() {
  if (!step(named("RMINCNT"), 0, 0x59) || !step(named("RHRCNT"), 0, 0x23)) return;
  step(named("RWKCNT"), 0, 6);
  const std::uint32_t month = stored_[named("RMONCNT")];
  const std::uint32_t year = stored_[named("RYRCNT")];
  std::uint32_t last_day = month == 4 || month == 6 || month == 9 || month == 0x11 ? 0x30 : 0x31;
  if (month == 2) last_day = (year / 16 * 10 + year % 16) % 4 == 0 ? 0x29 : 0x28;
  if (step(named("RDAYCNT"), 1, last_day) && step(named("RMONCNT"), 1, 0x12)) {
    step(named("RYRCNT"), 0, 0x99);
  }
}

void RealTimeClock::next_second() {
  if (step(named("RSECCNT"), 0, 0x59)) next_minute();
  stored_[named("RCR1")] |= carry_flag;
  bool matches = false;
  for (std::uint32_t counter = named("RSECCNT"); counter <= named("RMONCNT"); ++counter) {
    const std::uint32_t alarm = stored_[named("RSECAR") + counter];
    if (!bit(alarm, 7)) continue;
    if ((alarm & 0x7F) != stored_[counter]) return;
    matches = true;
  }
  if (matches) stored_[named("RCR1")] |= alarm_flag;
}

States RealTimeClock::period(const Context& board) const {
  constexpr std::array<States, 8> in_256ths{0, 1, 4, 16, 64, 128, 256, 512};
  return in_256ths[stored_[named("RCR2")] >> 4 & 7] * board.states_per_second() / 256;
}

void RealTimeClock::advance(Context& board, States from) {
  if (!rcr2(oscillator)) return;
  const States before = std::exchange(divider_, divider_ + board.now() - from);
  const auto ends_of = [&](States length) { return divider_ / length - before / length; };
  if (period(board) != 0 && ends_of(period(board)) != 0) stored_[named("RCR2")] |= period_flag;
  if (!rcr2(running)) return;
  for (States seconds = ends_of(board.states_per_second()); seconds != 0; --seconds) next_second();
}

States RealTimeClock::next_event(const Context& board) const {
  if (!rcr2(oscillator)) return never;
  const auto end_of = [&](States length) { return board.now() + length - divider_ % length; };
  States first = period(board) != 0 && !rcr2(period_flag) ? end_of(period(board)) : never;
  if (rcr2(running) && (rcr1(alarm_interrupt) || rcr1(carry_interrupt))) {
    first = std::min(first, end_of(board.states_per_second()));
  }
  return first;
}

std::uint32_t RealTimeClock::requests() const {
  const bool periodic = rcr2(period_flag) && (stored_[named("RCR2")] & 0x70) != 0;
  return (rcr1(alarm_interrupt | alarm_flag) ? 1 : 0) | (periodic ? 2 : 0) |
         (rcr1(carry_interrupt | carry_flag) ? 4 : 0);
}

}  // namespace hinoki::simulator::ms7727cp01
