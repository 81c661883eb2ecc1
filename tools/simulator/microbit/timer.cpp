#include "simulator/microbit/timer.h"

namespace hinoki::simulator::microbit {

unsigned Timer::width() const {
  constexpr std::array widths{16U, 8U, 24U, 32U};
  return widths[setting(bitmode)];
}

void Timer::restart(Context& /*board*/) {
  running_ = false;
  counter_ = phase_ = passed_ = 0;
}

bool Timer::trigger(Context& board, std::uint32_t task) {
  if (task - capture < 4 * channels) {
    setting(cc + task - capture) = counter_;
  } else if (task == start || task == stop) {
    if (task == start && width() > greatest_width_) {
      fault("a timer was started with {} bits, but only TIMER0 has more than 16", width());
    }
    running_ = task == start;
  } else if (task == count_once) {
    if (running_ && !is_clocked()) count(board, 1);
  } else if (task == clear) {
    counter_ = phase_ = passed_ = 0;
  } else if (task == shutdown) {
    restart(board);
  } else {
    return false;
  }
  return true;
}

void Timer::write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) {
  constexpr std::uint32_t remedy_for_erratum_73 = 0xC0C;
  if (offset == remedy_for_erratum_73) return;
  if (running_ && (offset == bitmode || offset == prescaler) && value != setting(offset)) {
    fault("a timer's BITMODE or PRESCALER was changed while it ran, which is unpredictable");
  }
  Peripheral::write(board, offset, size, value);
}

void Timer::setting_written(Context& /*board*/, std::uint32_t offset) {
  if (offset >= cc) passed_ &= ~(1U << (offset - cc) / 4);
  counter_ &= top();
  phase_ %= States{1} << shift();
}

std::uint64_t Timer::pulses_to(unsigned channel) const {
  return std::uint64_t{(setting(cc + 4 * channel) - counter_ - 1) & top()} + 1;
}

std::uint64_t Timer::pulses_to_next_match() const {
  return std::min({pulses_to(0), pulses_to(1), pulses_to(2), pulses_to(3)});
}

void Timer::count(Context& board, std::uint64_t pulses) {
  // The pulses that were left when the counter was last at 0.
  std::uint64_t left_at_zero = 0;
  for (std::uint64_t next = pulses_to_next_match(); next <= pulses; next = pulses_to_next_match()) {
    pulses -= next;
    const std::uint32_t reached = counter_ = (counter_ + next) & top();
    for (unsigned channel = 0; channel < channels; ++channel) {
      if ((setting(cc + 4 * channel) & top()) != reached) continue;
      raise(board, compare + 4 * channel);
      passed_ |= 1U << channel;
      if (has_short(channel)) counter_ = 0;
      if (has_short(8 + channel)) running_ = false;
    }
    if (counter_ == 0) passed_ = 0;
    if (!running_) return;
    // After one whole period, the others would only repeat it.
    if (counter_ == 0 && left_at_zero != 0) pulses %= left_at_zero - pulses;
    if (counter_ == 0) left_at_zero = pulses;
  }
  counter_ = (counter_ + pulses) & top();
}

void Timer::advance(Context& board, States from) {
  if (!is_clocked()) return;
  const States states = phase_ + board.now() - from;
  phase_ = states & ((1U << shift()) - 1);
  if (states >> shift() != 0) count(board, states >> shift());
}

States Timer::next_event(const Context& board) const {
  if (!is_clocked()) return never;
  std::uint64_t awaited = never;
  std::uint64_t cleared = never;
  for (unsigned channel = 0; channel < channels; ++channel) {
    if (is_awaited(board, compare + 4 * channel)) awaited = std::min(awaited, pulses_to(channel));
    if (has_short(channel)) cleared = std::min(cleared, pulses_to(channel));
  }
  if (awaited == never) return never;
  return board.now() + (std::min(awaited, cleared) << shift()) - phase_;
}

std::uint32_t Timer::armed() const {
  for (unsigned channel = 0; channel < channels; ++channel) {
    if (is_clocked() && interrupts_on(compare + 4 * channel)) return 1;
  }
  return 0;
}

bool Timer::force(Context& board, unsigned /*line*/) {
  if (armed() == 0) return false;
  // A match that the counter has just gone past is left alone: its handler is about to move it on,
  // and a whole wrap would turn the program's time back.
  for (unsigned channel = 0; channel < channels; ++channel) {
    if (bit(passed_, channel) && interrupts_on(compare + 4 * channel)) return true;
  }
  // The counter may be cleared on its way.
  for (unsigned matches = 0; matches < 2 * channels && running_ && requests() == 0; ++matches) {
    count(board, pulses_to_next_match());
    phase_ = 0;
  }
  return requests() != 0;
}

}  // namespace hinoki::simulator::microbit
