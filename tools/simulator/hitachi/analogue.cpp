#include "simulator/hitachi/analogue.h"

#include <algorithm>
#include <cmath>

namespace hinoki::simulator::hitachi {

std::uint32_t Adc::read(Context& /*board*/, std::uint32_t offset, unsigned /*size*/) {
  if (offset == adcr) return state_.adcr;
  if (offset == adcsr) return state_.status.read() | state_.settings | (running() ? started : 0);
  if (offset % 2 != 0) return state_.latch;
  const std::uint16_t result = state_.results[offset / 2];
  state_.latch = result << 6;
  return result >> 2;
}

void Adc::write(Context& board, std::uint32_t offset, unsigned /*size*/, std::uint32_t value) {
  if (offset == adcr) state_.adcr = value | variant_->initial_adcr;
  if (offset != adcsr) return;
  constexpr std::uint8_t mode_and_channel = 0x1F;
  const bool run = (value & started) != 0;
  if (run && running() && ((value ^ state_.settings) & mode_and_channel) != 0) {
    fault("the A/D converter's mode or channel was changed while it ran: clear ADST first");
  }
  state_.status.write(value);
  state_.settings = value & ~(ended | started);
  if (!run) state_.done_at = never;
  if (run && !running()) start(board);
}

void Adc::trigger(Context& board) {
  if (bit(state_.adcr, 7) && !running()) start(board);
}

bool Adc::repeats() const {
  return (state_.settings & group_mode) != 0 && (~state_.adcr & variant_->repeat_bit) == 0;
}

unsigned Adc::first_channel() const {
  if ((state_.settings & group_mode) == 0) return last_channel();
  return std::max(last_channel() & 4, variant_->first_channel);
}

void Adc::start(Context& board) {
  if (last_channel() < variant_->first_channel) {
    fault("the A/D converter has no input AN{}", last_channel());
  }
  convert(board, first_channel(), board.now() + variant_->first_time[bit(state_.settings, 3)]);
}

void Adc::convert(Context& board, unsigned channel, States done_at) {
  const double steps = board.volts(first_pin_ + channel).value / variant_->reference_volts * 1024;
  state_.channel = channel;
  state_.sample = static_cast<std::uint16_t>(std::lround(std::clamp(steps, 0.0, 1023.0)));
  state_.done_at = done_at;
}

void Adc::advance(Context& board, States /*from*/) {
  if (board.now() < state_.done_at) return;
  const States each = variant_->later_time[bit(state_.settings, 3)];
  if (repeats()) {
    // Only the last rounds of a scan that nobody has waited for leave a trace.
    const States round = each * (last_channel() - first_channel() + 1);
    const States rounds = (board.now() - state_.done_at) / round;
    if (rounds > 2) state_.done_at += (rounds - 2) * round;
  }
  while (state_.done_at <= board.now()) {
    state_.results[state_.channel % 4] = state_.sample;
    const bool was_last = state_.channel == last_channel();
    if (was_last) state_.status.raise(ended);
    if (was_last && !repeats()) {
      state_.done_at = never;
    } else {
      convert(board, was_last ? first_channel() : state_.channel + 1, state_.done_at + each);
    }
  }
}

States Adc::next_event(const Context& /*board*/) const {
  return repeats() && state_.status.has(ended) ? never : state_.done_at;
}

void Dac::write(Context& board, std::uint32_t offset, unsigned /*size*/, std::uint32_t value) {
  registers_[offset] = offset == dacr ? value | 0x1F : value;
  for (unsigned channel = 0; channel < pins_.size(); ++channel) {
    if (bit(registers_[dacr], 6 + channel)) {
      board.drive(pins_[channel], Volts{reference_volts_ * registers_[channel] / 256});
    } else {
      board.drive(pins_[channel], Drive::released);
    }
  }
}

}  // namespace hinoki::simulator::hitachi
