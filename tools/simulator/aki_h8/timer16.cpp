#include "simulator/aki_h8/timer16.h"

#include <algorithm>
#include <utility>

namespace hinoki::simulator::aki_h8 {
namespace {

constexpr unsigned tstr = 0;
constexpr unsigned tsnc = 1;
constexpr unsigned tmdr = 2;
constexpr unsigned tolr = 3;
constexpr unsigned tisra = 4;
constexpr unsigned first_channel = 8;

/// Turns a bit for each channel into the bits of their lines for `event`.
std::uint32_t lines_of(unsigned channels, unsigned event) {
  const std::uint32_t spread = (channels & 1) | (channels & 2) << 3 | (channels & 4) << 6;
  return spread << event;
}

}  // namespace

bool Timer16::Channel::captures(unsigned event) const {
  return event != overflow && !pwm && pin_control(event) > 3;
}

bool Timer16::Channel::has_output(unsigned event) const {
  return (pwm && event == match_a) || (pin_control(event) != 0 && pin_control(event) <= 3);
}

std::uint32_t Timer16::Channel::target(unsigned event) const {
  return event == overflow ? 0xFFFF : words[1 + event];
}

Cycle Timer16::Channel::cycle() const {
  const unsigned cclr = tcr >> 5 & 3;
  const bool clears = (cclr == 1 || cclr == 2) && !captures(cclr - 1);
  return {words[0], clears ? target(cclr - 1) : 0xFFFF, 0xFFFF};
}

std::uint64_t Timer16::Channel::pulses_to(unsigned event) const {
  return captures(event) ? never : cycle().pulses_to(target(event));
}

bool Timer16::counts_phases(unsigned channel) const {
  return channel == 2 && bit(shared_[tmdr], 6);
}

bool Timer16::counting(unsigned channel) const {
  return bit(shared_[tstr], channel) && !bit(channels_[channel].tcr, 2) && !counts_phases(channel);
}

void Timer16::reset(Context& board, ResetKind /*kind*/) {
  shared_ = initial_shared;
  enabled_ = {};
  flags_ = {};
  channels_ = {};
  claim_pins(board);
}

std::uint32_t Timer16::read(Context& /*board*/, std::uint32_t offset, unsigned /*size*/) {
  if (offset < tisra) return shared_[offset];
  if (offset < tisra + event_count) {
    return 0x88 | enabled_[offset - tisra] << 4 | flags_[offset - tisra].read();
  }
  if (offset < first_channel) return 0xFF;
  const Channel& channel = channels_[offset / 8 - 1];
  if (offset % 8 < 2) return offset % 8 == 0 ? channel.tcr : channel.tior;
  const std::uint16_t word = channel.words[offset % 8 / 2 - 1];
  return offset % 2 == 0 ? word >> 8 : word & 0xFF;
}

void Timer16::write_shared(std::uint32_t offset, std::uint8_t value) {
  if (offset == tsnc && (value & 7) != 0) fault("synchronised 16-bit timers are not modelled");
  for (unsigned channel = 0; channel < channels_.size(); ++channel) {
    if (offset == tmdr) channels_[channel].pwm = bit(value, channel);
    if (offset == tolr && !bit(shared_[tstr], channel)) {
      channels_[channel].high = {bit(value, 2 * channel), bit(value, 2 * channel + 1)};
    }
  }
  shared_[offset] = offset == tolr ? 0xFF : value | initial_shared[offset];
}

void Timer16::write(Context& board, std::uint32_t offset, unsigned /*size*/, std::uint32_t value) {
  if (offset < tisra) {
    write_shared(offset, value);
    claim_pins(board);
  } else if (offset < tisra + event_count) {
    enabled_[offset - tisra] = value >> 4 & 7;
    flags_[offset - tisra].write(value);
  } else if (offset >= first_channel) {
    Channel& channel = channels_[offset / 8 - 1];
    if (offset % 8 < 2) {
      if (offset % 8 == 0) channel.tcr = value | 0x80;
      if (offset % 8 == 1) channel.tior = value | 0x88;
      claim_pins(board);
    } else {
      std::uint16_t& word = channel.words[offset % 8 / 2 - 1];
      word = offset % 2 == 0 ? (word & 0x00FF) | value << 8 : (word & 0xFF00) | value;
    }
  }
}

void Timer16::claim_pins(Context& board) {
  unsigned inputs = 0;
  unsigned outputs = 0;
  for (unsigned channel = 0; channel < channels_.size(); ++channel) {
    const Channel& timer = channels_[channel];
    if (counts_phases(channel)) {
      inputs |= 3;
    } else if (bit(timer.tcr, 2)) {
      inputs |= 1U << (timer.tcr & 3);
    }
    for (const unsigned event : {match_a, match_b}) {
      if (timer.captures(event)) inputs |= 1U << pin_place(channel, event);
      if (timer.has_output(event)) outputs |= 1U << pin_place(channel, event);
    }
  }
  const unsigned given_up = std::exchange(outputs_, outputs) & ~outputs;
  for (unsigned place = 0; given_up >> place != 0; ++place) {
    if (bit(given_up, place)) board.drive(pins_.pin(place), Drive::released);
  }
  drive_outputs(board);
  pins_.listen(board, inputs);
}

void Timer16::drive_outputs(Context& board) const {
  for (unsigned place = 2; outputs_ >> place != 0; ++place) {
    if (!bit(outputs_, place)) continue;
    board.drive(pins_.pin(place), push_pull(channels_[place / 2 - 1].high[place % 2]));
  }
}

/// The counter is leaving its value.
void Timer16::change_outputs(unsigned channel) {
  Channel& timer = channels_[channel];
  const std::array matched{timer.pulses_to(match_a) == 1, timer.pulses_to(match_b) == 1};
  for (const unsigned event : {match_a, match_b}) {
    if (timer.pwm && event == match_a) {
      if (matched[match_a] != matched[match_b]) timer.high[event] = matched[match_a];
    } else if (matched[event] && timer.has_output(event)) {
      // Channel 2 cannot toggle.
      const unsigned code = std::min(timer.pin_control(event), channel == 2 ? 2U : 3U);
      timer.high[event] = level_after(code, timer.high[event]);
    }
  }
}

void Timer16::count(unsigned channel, std::uint64_t pulses) {
  Channel& timer = channels_[channel];
  const auto pass = [&](std::uint64_t some) {
    timer.words[0] = static_cast<std::uint16_t>(timer.cycle().after(some));
    pulses -= some;
  };
  for (unsigned event = 0; event < event_count; ++event) {
    if (timer.pulses_to(event) <= pulses) flags_[event].raise(1U << channel);
  }
  while (outputs_ >> pin_place(channel, match_a) & 3) {
    // Whatever the outputs do, they repeat it after two periods.
    const Cycle cycle = timer.cycle();
    const std::uint64_t repetition = 2 * (std::uint64_t{cycle.last} + 1);
    if (cycle.count <= cycle.last && pulses > 2 * repetition) {
      pulses = repetition + pulses % repetition;
    }
    const std::uint64_t next = std::min(timer.pulses_to(match_a), timer.pulses_to(match_b));
    if (next > pulses) break;
    pass(next - 1);
    change_outputs(channel);
    pass(1);
  }
  pass(pulses);
}

void Timer16::count_down(unsigned channel) {
  Channel& timer = channels_[channel];
  change_outputs(channel);
  bool clears = false;
  for (const unsigned event : {match_a, match_b}) {
    if (timer.pulses_to(event) != 1) continue;
    flags_[event].raise(1U << channel);
    clears |= timer.is_cleared_by(event);
  }
  const bool only_overflows = bit(shared_[tmdr], 5);
  if (timer.words[0] == 0 && !clears && !only_overflows) flags_[overflow].raise(1U << channel);
  timer.words[0] = clears ? 0 : timer.words[0] - 1;
}

void Timer16::advance(Context& board, States from) {
  for (unsigned channel = 0; channel < channels_.size(); ++channel) {
    if (counting(channel)) count(channel, channels_[channel].clock().counts(from, board.now()));
  }
  drive_outputs(board);
}

void Timer16::pin_changed(Context& board, Pin pin) {
  const std::optional<unsigned> place = pins_.take_edge(board, pin);
  if (!place) return;
  const bool rising = pins_.is_high(*place);
  for (unsigned channel = 0; channel < channels_.size(); ++channel) {
    Channel& timer = channels_[channel];
    for (const unsigned event : {match_a, match_b}) {
      if (*place != pin_place(channel, event) || !timer.captures(event) ||
          !is_selected_edge(timer.pin_control(event) & 3, rising)) {
        continue;
      }
      timer.words[1 + event] = timer.words[0];
      flags_[event].raise(1U << channel);
      if (timer.is_cleared_by(event)) timer.words[0] = 0;
    }
    if (!bit(shared_[tstr], channel)) continue;
    if (counts_phases(channel)) {
      if (*place > 1) continue;
      // Up when TCLKB leads: an edge of TCLKA then makes the two equal.
      const bool up = (pins_.is_high(0) == pins_.is_high(1)) == (*place == 0);
      up ? count(channel, 1) : count_down(channel);
    } else if ((timer.tcr & 7U) == 4 + *place && is_selected_edge(timer.tcr >> 3 & 3, rising)) {
      count(channel, 1);
    }
  }
  drive_outputs(board);
}

States Timer16::next_event(const Context& board) const {
  const States now = board.now();
  States first = never;
  for (unsigned channel = 0; channel < channels_.size(); ++channel) {
    if (!counting(channel)) continue;
    const auto is_watched = [&](unsigned event) {
      const unsigned place = pin_place(channel, event);
      return bit(outputs_, place) && board.has_listener(pins_.pin(place));
    };
    const bool watched = is_watched(match_a) || is_watched(match_b);
    for (unsigned event = 0; event < event_count; ++event) {
      if (!watched && !bit(enabled_[event] & ~flags_[event].value(), channel)) continue;
      const std::uint64_t pulses = channels_[channel].pulses_to(event);
      if (pulses != never) first = std::min(first, channels_[channel].clock().time_of(now, pulses));
    }
  }
  return first;
}

std::uint32_t Timer16::requests() const {
  std::uint32_t lines = 0;
  for (unsigned event = 0; event < event_count; ++event) {
    lines |= lines_of(enabled_[event] & flags_[event].value(), event);
  }
  return lines;
}

std::uint32_t Timer16::armed() const {
  std::uint32_t lines = 0;
  for (unsigned event = 0; event < event_count; ++event) {
    lines |= lines_of(enabled_[event] & shared_[tstr], event);
  }
  return lines;
}

bool Timer16::force(Context& board, unsigned line) {
  const unsigned channel = line / 4;
  const unsigned event = line % 4;
  if (event == event_count || !counting(channel)) return false;
  const std::uint64_t pulses = channels_[channel].pulses_to(event);
  if (pulses != never) count(channel, pulses);
  flags_[event].raise(1U << channel);
  drive_outputs(board);
  return true;
}

}  // namespace hinoki::simulator::aki_h8
