#include "simulator/microbit/measurements.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>

namespace hinoki::simulator::microbit {

using std::chrono::microseconds;

void Measurement::begin(Context& board) {
  const Outcome outcome = measure(board);
  value_ = outcome.value;
  done_at_ = board.now() + board.states_in(outcome.time);
}

bool Measurement::trigger(Context& board, std::uint32_t task) {
  if (task == 0 && !is_busy()) begin(board);
  if (task == 4) done_at_ = never;
  return task <= 4;
}

void Measurement::advance(Context& board, States /*from*/) {
  if (board.now() < done_at_) return;
  done_at_ = never;
  setting(result) = value_;
  raise(board, first_event);
  if (repeats()) begin(board);
}

std::uint32_t Adc::read(Context& board, std::uint32_t offset, unsigned size) {
  if (offset == busy) return is_busy() ? 1 : 0;
  return Measurement::read(board, offset, size);
}

double Adc::input_volts(Context& board) const {
  constexpr std::array<unsigned, 8> pins{26, 27, 1, 2, 3, 4, 5, 6};
  const unsigned source = setting(config) >> 2 & 7;
  const double scale = (3 - source % 4) / 3.0;
  if (source > 4) return supply_volts_ * scale;
  const std::uint32_t inputs = setting(config) >> 8 & 0xFF;
  if (source > 2 || !std::has_single_bit(inputs)) fault("the ADC's CONFIG must select one input");
  return board.volts(pin(pins[std::countr_zero(inputs)])).value * scale;
}

double Adc::reference_volts(Context& board) const {
  const unsigned source = setting(config) >> 5 & 3;
  if (source != 1) return source == 0 ? 1.2 : supply_volts_ / source;
  const unsigned external = setting(config) >> 16;
  const double volts = external == 0 ? 0 : board.volts(pin(external == 1 ? 0 : 6)).value;
  if (volts <= 0) fault("the ADC's external reference has no voltage");
  return volts;
}

Measurement::Outcome Adc::measure(Context& board) {
  constexpr std::array times{microseconds(20), microseconds(36), microseconds(68)};
  const unsigned resolution = setting(config) & 3;
  if (setting(enable) != 1) fault("the ADC was started before ENABLE was set");
  if (resolution >= times.size()) fault("the ADC's CONFIG selects no resolution");
  const double fraction = std::clamp(input_volts(board) / reference_volts(board), 0.0, 1.0);
  return {times[resolution],
          static_cast<std::uint32_t>(std::lround(fraction * ((256 << resolution) - 1)))};
}

Measurement::Outcome DieThermometer::measure(Context& /*board*/) {
  constexpr unsigned steps_in_a_degree = 4;
  return {microseconds(36), 25 * steps_in_a_degree};
}

Measurement::Outcome RandomGenerator::measure(Context& /*board*/) {
  // A linear congruential generator, whose top bits are its best.
  seed_ = (seed_ + 1) * 6364136223846793005U;
  return {microseconds(setting(config) != 0 ? 660 : 167), static_cast<std::uint32_t>(seed_ >> 56)};
}

}  // namespace hinoki::simulator::microbit
