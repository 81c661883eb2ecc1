#include "simulator/aki_h8/timer16.h"

#include <algorithm>

namespace hinoki::simulator::aki_h8 {
namespace {

constexpr unsigned tstr = 0;
constexpr unsigned tsnc = 1;
constexpr unsigned tmdr = 2;
constexpr unsigned tisra = 4;
constexpr unsigned first_channel = 8;

/// Turns a bit for each channel into the bits of their lines for `event`.
std::uint32_t lines_of(unsigned channels, unsigned event) {
  const std::uint32_t spread = (channels & 1) | (channels & 2) << 3 | (channels & 4) << 6;
  return spread << event;
}

}  // namespace

bool Timer16::Channel::captures(unsigned event) const {
  return event != overflow && bit(tior, 2 + 4 * event);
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

bool Timer16::counting(unsigned channel) const {
  // Nothing drives the external clock pins.
  return bit(shared_[tstr], channel) && !bit(channels_[channel].tcr, 2);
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

void Timer16::write(Context& /*board*/, std::uint32_t offset, unsigned /*size*/,
                    std::uint32_t value) {
  if (offset < tisra) {
    if (offset == tsnc && (value & 7) != 0) fault("synchronised 16-bit timers are not modelled");
    if (offset == tmdr && bit(value, 6)) fault("the timer's phase counting mode is not modelled");
    shared_[offset] = value | Timer16().shared_[offset];
  } else if (offset < tisra + event_count) {
    enabled_[offset - tisra] = value >> 4 & 7;
    flags_[offset - tisra].write(value);
  } else if (offset >= first_channel) {
    Channel& channel = channels_[offset / 8 - 1];
    if (offset % 8 == 0) {
      channel.tcr = value | 0x80;
    } else if (offset % 8 == 1) {
      channel.tior = value | 0x88;
    } else {
      std::uint16_t& word = channel.words[offset % 8 / 2 - 1];
      word = offset % 2 == 0 ? (word & 0x00FF) | value << 8 : (word & 0xFF00) | value;
    }
  }
}

void Timer16::count(unsigned channel, std::uint64_t pulses) {
  Channel& timer = channels_[channel];
  for (unsigned event = 0; event < event_count; ++event) {
    if (timer.pulses_to(event) <= pulses) flags_[event].raise(1U << channel);
  }
  timer.words[0] = static_cast<std::uint16_t>(timer.cycle().after(pulses));
}

void Timer16::advance(Context& board, States from) {
  for (unsigned channel = 0; channel < channels_.size(); ++channel) {
    if (counting(channel)) count(channel, channels_[channel].clock().counts(from, board.now()));
  }
}

States Timer16::next_event(const Context& board) const {
  const States now = board.now();
  States first = never;
  for (unsigned channel = 0; channel < channels_.size(); ++channel) {
    if (!counting(channel)) continue;
    for (unsigned event = 0; event < event_count; ++event) {
      if (!bit(enabled_[event] & ~flags_[event].value(), channel)) continue;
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

bool Timer16::force(Context& /*board*/, unsigned line) {
  const unsigned channel = line / 4;
  const unsigned event = line % 4;
  if (event == event_count || !counting(channel)) return false;
  const std::uint64_t pulses = channels_[channel].pulses_to(event);
  if (pulses != never) count(channel, pulses);
  flags_[event].raise(1U << channel);
  return true;
}

}  // namespace hinoki::simulator::aki_h8
