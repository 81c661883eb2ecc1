#include "simulator/ms7727cp01/timers.h"

#include <algorithm>

namespace hinoki::simulator::ms7727cp01 {

void require_key(const Register& name, std::uint32_t value, std::uint32_t key) {
  if (value >> 8 != key) {
    fault("{} ignores the write of {:#06x}: its upper byte must be {:#04x}", name.name, value, key);
  }
}

std::uint32_t Timers::read(Context& /*board*/, std::uint32_t row, unsigned /*size*/) {
  if (row == named("TSTR")) return stored_[row];
  const Channel& timer = channels_[row / 3];
  return std::array{timer.tcor, timer.tcnt, timer.tcr}[row % 3];
}

void Timers::write(Context& /*board*/, std::uint32_t row, unsigned /*size*/, std::uint32_t value) {
  if (row == named("TSTR")) {
    stored_[row] = value & 7;
    return;
  }
  Channel& timer = channels_[row / 3];
  if (row % 3 == 0) timer.tcor = value;
  if (row % 3 == 1) timer.tcnt = value;
  if (row % 3 == 2) {
    if ((value & 7) > 3) fault("the TMU's RTC and external clock inputs are not modelled");
    timer.tcr = (value & 0x27) | (timer.tcr & value & underflow);
  }
}

void Timers::advance(Context& board, States from) {
  for (unsigned channel = 0; channel < channels_.size(); ++channel) {
    if (!running(channel)) continue;
    Channel& timer = channels_[channel];
    std::uint64_t counts = timer.clock().counts(from, board.now());
    if (counts > timer.tcnt) {
      counts = (counts - timer.tcnt - 1) % (std::uint64_t{timer.tcor} + 1);
      timer.expire();
    }
    timer.tcnt -= static_cast<std::uint32_t>(counts);
  }
}

States Timers::next_event(const Context& board) const {
  const std::uint32_t waiting = Timers::armed() & ~Timers::requests();
  States first = never;
  for (unsigned channel = 0; channel < channels_.size(); ++channel) {
    if (!bit(waiting, channel)) continue;
    const Channel& timer = channels_[channel];
    first = std::min(first, timer.clock().time_of(board.now(), std::uint64_t{timer.tcnt} + 1));
  }
  return first;
}

bool Timers::force(Context& /*board*/, unsigned line) {
  if (running(line)) channels_[line].expire();
  return running(line);
}

Prescaler Watchdog::clock() const {
  constexpr std::array<unsigned, 8> shifts{0, 2, 4, 5, 6, 8, 10, 12};
  return {peripheral_clock_shift + shifts[stored_[named("WTCSR")] & 7]};
}

void Watchdog::write(Context& /*board*/, std::uint32_t row, unsigned /*size*/,
                     std::uint32_t value) {
  const bool control = row == named("WTCSR");
  require_key(watchdog_registers[row], value, control ? 0xA5 : 0x5A);
  // A flag can only be cleared.
  const std::uint32_t flags = control ? watchdog_overflow | interval_overflow : 0;
  stored_[row] = value & 0xFF & (~flags | stored_[row]);
}

void Watchdog::advance(Context& board, States from) {
  if (!has(enable)) return;
  const std::uint64_t count = stored_[named("WTCNT")] + clock().counts(from, board.now());
  stored_[named("WTCNT")] = count & 0xFF;
  if (count <= 0xFF) return;
  stored_[named("WTCSR")] |= has(watchdog_mode) ? watchdog_overflow : interval_overflow;
  if (has(watchdog_mode)) {
    throw ChipReset{has(manual_reset) ? ResetKind::manual : ResetKind::watchdog,
                    "the watchdog timer overflowed", true};
  }
}

States Watchdog::next_event(const Context& board) const {
  if (!has(enable) || (!has(watchdog_mode) && has(interval_overflow))) return never;
  return clock().time_of(board.now(), 0x100 - stored_[named("WTCNT")]);
}

bool Watchdog::force(Context& /*board*/, unsigned /*line*/) {
  if (!has(enable) || has(watchdog_mode)) return false;
  stored_[named("WTCNT")] = 0;
  stored_[named("WTCSR")] |= interval_overflow;
  return true;
}

}  // namespace hinoki::simulator::ms7727cp01
