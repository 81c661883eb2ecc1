#include "simulator/microbit/real_time_counter.h"

#include <algorithm>

namespace hinoki::simulator::microbit {

template <class Visit>
void RealTimeCounter::for_each_event(const Visit& visit) const {
  const auto counts_to = [&](std::uint32_t value) {
    return std::uint64_t{(value - setting(counter) - 1) & top} + 1;
  };
  visit(tick, 1);
  visit(ovrflw, counts_to(0));
  for (unsigned channel = 0; channel < channels_; ++channel) {
    visit(compare + 4 * channel,
          counts_to(setting(cc + 4 * channel)) + (bit(too_late_, channel) ? top + 1 : 0));
  }
}

void RealTimeCounter::restart(Context& /*board*/) {
  running_ = false;
  passed_on_ = phase_ = too_late_ = 0;
}

bool RealTimeCounter::trigger(Context& /*board*/, std::uint32_t task) {
  if (task > trigovrflw) return false;
  if (task == start || task == stop) {
    running_ = task == start;
  } else {
    setting(counter) = task == clear ? 0 : top - 15;
    phase_ = too_late_ = 0;
  }
  return true;
}

std::uint32_t RealTimeCounter::read(Context& board, std::uint32_t offset, unsigned size) {
  return offset >= evten && offset <= evtenclr ? passed_on_ : Peripheral::read(board, offset, size);
}

void RealTimeCounter::write(Context& board, std::uint32_t offset, unsigned size,
                            std::uint32_t value) {
  if (offset >= evten && offset <= evtenclr) {
    passed_on_ = offset == evten ? value : with_bits(passed_on_, value, offset == evtenset);
    return;
  }
  if (offset == prescaler && value != setting(prescaler)) {
    if (running_) fault("an RTC ignores a write to PRESCALER while it runs");
    phase_ = 0;
  }
  if (offset - cc < 4 * channels_) {
    const bool is_next = running_ && ((value - setting(counter)) & top) == 1;
    too_late_ = with_bits(too_late_, 1U << (offset - cc) / 4, is_next);
  }
  Peripheral::write(board, offset, size, value);
}

void RealTimeCounter::advance(Context& board, States from) {
  if (!counts(board)) return;
  const std::uint64_t ticks = phase_ + SlowClock::ticks_by(board.now()) - SlowClock::ticks_by(from);
  const std::uint64_t counted = ticks / (setting(prescaler) + 1);
  phase_ = ticks % (setting(prescaler) + 1);
  if (counted == 0) return;
  // To save power, an event that nothing is enabled for does not happen at all.
  for_each_event([&](std::uint32_t event, std::uint64_t counts_to_it) {
    if (counts_to_it > counted) return;
    if (passes_on(event)) raise(board, event);
    if (interrupts_on(event)) note(event);
  });
  too_late_ = 0;
  setting(counter) = (setting(counter) + counted) & top;
}

States RealTimeCounter::next_event(const Context& board) const {
  std::uint64_t first = never;
  for_each_event([&](std::uint32_t event, std::uint64_t counts_to_it) {
    if (is_awaited(board, event)) first = std::min(first, counts_to_it);
  });
  if (first == never || !counts(board)) return never;
  return SlowClock::time_of(SlowClock::ticks_by(board.now()) + first * (setting(prescaler) + 1) -
                            phase_);
}

}  // namespace hinoki::simulator::microbit
