#include "simulator/aki_h8/timer8.h"

#include <algorithm>

namespace hinoki::simulator::aki_h8 {
namespace {

// Flags in TCSR. Their enable bits have the same places in TCR.
constexpr std::uint8_t cmfb = 0x80;
constexpr std::uint8_t cmfa = 0x40;
constexpr std::uint8_t ovf = 0x20;
constexpr std::uint8_t timer8_flags = cmfb | cmfa | ovf;

constexpr unsigned even = 0;
constexpr unsigned odd = 1;

/// The pair's interrupts: CMIA and CMIB of the even channel, both of the odd one, and overflows.
unsigned interrupts_of(unsigned even_flags, unsigned odd_flags) {
  return ((even_flags & cmfa) != 0 ? 1 : 0) | ((even_flags & cmfb) != 0 ? 2 : 0) |
         ((odd_flags & (cmfa | cmfb)) != 0 ? 4 : 0) |
         (((even_flags | odd_flags) & ovf) != 0 ? 8 : 0);
}

}  // namespace

Prescaler Timer8Pair::Channel::clock() const {
  constexpr std::array<unsigned, 4> shifts{0, 3, 6, 13};
  return {shifts[tcr & 3]};
}

std::uint8_t Timer8Pair::Channel::matches() const {
  return (tcnt == tcora ? cmfa : 0) | (tcnt == tcorb ? cmfb : 0) | (tcnt == 0xFF ? ovf : 0);
}

bool Timer8Pair::Channel::cleared_by(std::uint8_t events) const {
  constexpr std::array<std::uint8_t, 4> sources{0, cmfa, cmfb, 0};
  return (events & sources[tcr >> 3 & 3]) != 0;
}

unsigned Timer8Pair::Channel::pulses_to_event() const {
  const auto distance = [&](unsigned value) { return (value - tcnt) & 0xFFU; };
  return 1 + std::min({distance(tcora), distance(tcorb), distance(0xFF)});
}

bool Timer8Pair::counting(unsigned channel) const {
  return channels_[channel].clocked() ||
         (channels_[channel].cascaded() && channels_[1 - channel].clocked());
}

std::uint32_t Timer8Pair::read(Context& /*board*/, std::uint32_t offset, unsigned /*size*/) {
  Channel& channel = channels_[offset % 2];
  if (offset / 2 == 1) return channel.flags.read() | channel.output_select;
  return std::array{channel.tcr, channel.tcr, channel.tcora, channel.tcorb,
                    channel.tcnt}[offset / 2];
}

void Timer8Pair::write(Context& /*board*/, std::uint32_t offset, unsigned /*size*/,
                       std::uint32_t value) {
  Channel& channel = channels_[offset % 2];
  if (offset / 2 == 1) {
    channel.flags.write(value);
    value &= ~timer8_flags;
  }
  *std::array{&channel.tcr, &channel.output_select, &channel.tcora, &channel.tcorb,
              &channel.tcnt}[offset / 2] = value;
}

/// In 16-bit mode the even channel is the upper byte, and its TCR says when both clear.
void Timer8Pair::pulse_as_one() {
  Channel& high = channels_[even];
  Channel& low = channels_[odd];
  const std::uint8_t whole = high.matches() & low.matches();
  low.flags.raise(low.matches());
  high.flags.raise(whole);
  if (high.cleared_by(whole)) {
    high.tcnt = low.tcnt = 0;
  } else if (++low.tcnt == 0) {
    ++high.tcnt;
  }
}

void Timer8Pair::pulse(unsigned channel) {
  if (channel == odd && channels_[even].cascaded()) {
    pulse_as_one();
    return;
  }
  const auto count_once = [](Channel& timer) {
    const std::uint8_t events = timer.matches();
    timer.flags.raise(events);
    timer.tcnt = timer.cleared_by(events) ? 0 : timer.tcnt + 1;
    return events;
  };
  const std::uint8_t events = count_once(channels_[channel]);
  if (channel == even && (events & cmfa) != 0 && channels_[odd].cascaded()) {
    count_once(channels_[odd]);
  }
}

void Timer8Pair::count(unsigned channel, std::uint64_t pulses) {
  Channel& timer = channels_[channel];
  for (unsigned next = timer.pulses_to_event(); next <= pulses; next = timer.pulses_to_event()) {
    timer.tcnt += next - 1;
    pulse(channel);
    pulses -= next;
  }
  timer.tcnt += pulses;
}

void Timer8Pair::advance(Context& board, States from) {
  const States to = board.now();
  for (const unsigned channel : {even, odd}) {
    if (channels_[channel].clocked()) count(channel, channels_[channel].clock().counts(from, to));
  }
}

States Timer8Pair::next_event(const Context& board) const {
  if ((armed() & ~requests()) == 0) return never;
  States first = never;
  for (const Channel& timer : channels_) {
    if (timer.clocked()) {
      first = std::min(first, timer.clock().time_of(board.now(), timer.pulses_to_event()));
    }
  }
  return first;
}

std::uint32_t Timer8Pair::requests() const {
  return interrupts_of(channels_[even].tcr & channels_[even].flags.value(),
                       channels_[odd].tcr & channels_[odd].flags.value());
}

std::uint32_t Timer8Pair::armed() const {
  return interrupts_of(counting(even) ? channels_[even].tcr : 0,
                       counting(odd) ? channels_[odd].tcr : 0);
}

bool Timer8Pair::force(Context& /*board*/, unsigned line) {
  if (!bit(armed(), line)) return false;
  // A cascade comes round within this many pulses, unless it is cleared short of the match.
  for (unsigned pulses = 0; pulses <= 0x10000 && !bit(requests(), line); ++pulses) {
    for (const unsigned channel : {even, odd}) {
      const unsigned mine = interrupts_of(channel == even ? channels_[even].tcr : 0,
                                          channel == odd ? channels_[odd].tcr : 0);
      const bool drives_it = bit(mine, line) || channels_[1 - channel].cascaded();
      if (channels_[channel].clocked() && drives_it) pulse(channel);
    }
  }
  return bit(requests(), line);
}

}  // namespace hinoki::simulator::aki_h8
