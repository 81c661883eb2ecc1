#include "simulator/microbit/power_clock.h"

#include <algorithm>
#include <chrono>

namespace hinoki::simulator::microbit {

void PowerClock::reset(Context& board, ResetKind kind) {
  const bool keeps = kind == ResetKind::manual || kind == ResetKind::lockup;
  const std::uint32_t retained = keeps ? setting(gpregret) : 0;
  Peripheral::reset(board, kind);
  setting(gpregret) = retained;
  if (kind == ResetKind::power_on) reset_reasons_ = 0;
  if (kind == ResetKind::watchdog) reset_reasons_ |= 2;
  if (kind == ResetKind::manual) reset_reasons_ |= 4;
  if (kind == ResetKind::lockup) reset_reasons_ |= 8;
}

std::uint32_t PowerClock::read(Context& board, std::uint32_t offset, unsigned size) {
  constexpr std::uint32_t running = 1 << 16;
  switch (offset) {
    case resetreas:
      return reset_reasons_;
    case hfclkrun:
      return crystal_.is_requested();
    case hfclkstat:
      return running | (crystal_.runs ? 1 : 0);
    case lfclkrun:
      return slow_.is_requested();
    case lfclkstat:
      return slow_.runs ? running | setting(lfclksrc) : 0;
    default:
      return Peripheral::read(board, offset, size);
  }
}

void PowerClock::write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) {
  if (offset == resetreas) {
    reset_reasons_ &= ~value;
  } else if (offset == ramon && (value & 3) != 3) {
    fault("RAMON switches part of the RAM off, which is not modelled");
  } else {
    Peripheral::write(board, offset, size, value);
  }
}

void PowerClock::switch_slow_clock(Context& board, bool on) {
  // A read brings each counter up to date, and has it asked for its next event again.
  for (const std::uint32_t counter : counters_) board.read(counter, 4);
  slow_ = {.runs = on};
}

bool PowerClock::trigger(Context& board, std::uint32_t task) {
  // Estimates.
  using std::chrono::microseconds;
  constexpr microseconds crystal_start{400};
  constexpr microseconds slow_start{400};
  switch (task) {
    case hfclkstart:
      crystal_.ready_at = board.now() + (crystal_.runs ? 1 : board.states_in(crystal_start));
      return true;
    case hfclkstop:
      crystal_ = {};
      return true;
    case lfclkstart:
      if (setting(lfclksrc) == 1)
        fault("LFCLKSRC selects a 32 kHz crystal, and the board has none");
      slow_.ready_at = board.now() + (slow_.runs ? 1 : board.states_in(slow_start));
      return true;
    case lfclkstop:
      switch_slow_clock(board, false);
      return true;
    default:
      return task == constlat || task == lowpwr;
  }
}

void PowerClock::advance(Context& board, States /*from*/) {
  if (crystal_.ready_at <= board.now()) {
    crystal_ = {.runs = true};
    raise(board, hfclkstarted);
  }
  if (slow_.ready_at <= board.now()) {
    switch_slow_clock(board, true);
    raise(board, lfclkstarted);
  }
}

States PowerClock::next_event(const Context& /*board*/) const {
  return std::min(crystal_.ready_at, slow_.ready_at);
}

}  // namespace hinoki::simulator::microbit
