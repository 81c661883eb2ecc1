#include "simulator/aki_h8/timer8.h"

#include <algorithm>
#include <utility>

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

bool Timer8Pair::captures() const { return bit(channels_[odd].output_select, 4); }

bool Timer8Pair::has_output(unsigned channel) const {
  return (channels_[channel].output_select & 0x0F) != 0 && !(channel == odd && captures());
}

bool Timer8Pair::starts_converter() const {
  return converter_ && bit(channels_[even].output_select, 4);
}

unsigned Timer8Pair::clock_place(unsigned channel) const {
  return (channel == even ? 2 : 0) + (converter_ ? 0 : 1);
}

void Timer8Pair::connect(Context& board) {
  clock_pins_.connect(board.pin("PA0"));
  own_pins_.connect(board.pin(converter_ ? "PB0" : "PB2"));
}

void Timer8Pair::reset(Context& board, ResetKind /*kind*/) {
  channels_ = {};
  claim_pins(board);
}

void Timer8Pair::claim_pins(Context& board) {
  unsigned clocks = 0;
  for (const unsigned channel : {even, odd}) {
    if (channels_[channel].counts_edges()) clocks |= 1U << clock_place(channel);
    if (!has_output(channel)) board.drive(own_pins_.pin(channel), Drive::released);
  }
  show(board);
  clock_pins_.listen(board, clocks);
  own_pins_.listen(board, captures() ? 1U << odd : 0);
}

void Timer8Pair::show(Context& board) {
  for (const unsigned channel : {even, odd}) {
    if (has_output(channel))
      board.drive(own_pins_.pin(channel), push_pull(channels_[channel].high));
  }
  if (std::exchange(converter_is_due_, false)) {
    board.with(*converter_, [](hitachi::Adc& converter, Context& own) { converter.trigger(own); });
  }
}

std::uint32_t Timer8Pair::read(Context& /*board*/, std::uint32_t offset, unsigned /*size*/) {
  Channel& channel = channels_[offset % 2];
  const std::uint8_t reserved = offset == 2 && !converter_ ? 0x10 : 0;
  if (offset / 2 == 1) return channel.flags.read() | channel.output_select | reserved;
  return std::array{channel.tcr, channel.tcr, channel.tcora, channel.tcorb,
                    channel.tcnt}[offset / 2];
}

void Timer8Pair::write(Context& board, std::uint32_t offset, unsigned /*size*/,
                       std::uint32_t value) {
  Channel& channel = channels_[offset % 2];
  if (offset / 2 == 1) {
    channel.flags.write(value);
    value &= ~timer8_flags;
  }
  *std::array{&channel.tcr, &channel.output_select, &channel.tcora, &channel.tcorb,
              &channel.tcnt}[offset / 2] = value;
  if (offset / 2 <= 1) claim_pins(board);
}

std::uint8_t Timer8Pair::matches(unsigned channel) const {
  const Channel& timer = channels_[channel];
  return (timer.tcnt == timer.tcora ? cmfa : 0) |
         (timer.tcnt == timer.tcorb && !captures() ? cmfb : 0) | (timer.tcnt == 0xFF ? ovf : 0);
}

void Timer8Pair::match(unsigned channel, std::uint8_t events) {
  Channel& timer = channels_[channel];
  timer.flags.raise(events);
  const unsigned on_a = (events & cmfa) != 0 ? timer.output_select & 3 : 0;
  const unsigned on_b = (events & cmfb) != 0 ? timer.output_select >> 2 & 3 : 0;
  timer.high = level_after(std::max(on_a, on_b), timer.high);
  converter_is_due_ |= channel == even && (events & cmfa) != 0 && starts_converter();
}

void Timer8Pair::capture() {
  const bool as_one = channels_[even].cascaded();
  const bool clears = (channels_[as_one ? even : odd].tcr >> 3 & 3) >= 2;
  for (unsigned channel = as_one ? even : odd; channel <= odd; ++channel) {
    Channel& timer = channels_[channel];
    timer.tcorb = timer.tcnt;
    timer.flags.raise(cmfb);
    if (clears) timer.tcnt = 0;
  }
}

void Timer8Pair::pin_changed(Context& board, Pin pin) {
  if (const std::optional<unsigned> place = clock_pins_.take_edge(board, pin)) {
    for (const unsigned channel : {even, odd}) {
      if (channels_[channel].counts_edges() && *place == clock_place(channel) &&
          is_selected_edge((channels_[channel].tcr & 7) - 5, clock_pins_.is_high(*place))) {
        pulse(channel);
      }
    }
  } else if (own_pins_.take_edge(board, pin)) {
    const unsigned edges = channels_[odd].output_select >> 2 & 3;
    if (is_selected_edge(edges, own_pins_.is_high(odd))) capture();
  }
  show(board);
}

/// In 16-bit mode the even channel is the upper byte, and its TCR says when both clear.
void Timer8Pair::pulse_as_one() {
  Channel& high = channels_[even];
  Channel& low = channels_[odd];
  const std::uint8_t whole = matches(even) & matches(odd);
  match(odd, matches(odd));
  match(even, whole);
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
  const auto count_once = [&](unsigned which) {
    Channel& timer = channels_[which];
    const std::uint8_t events = matches(which);
    match(which, events);
    timer.tcnt = timer.cleared_by(events) ? 0 : timer.tcnt + 1;
    return events;
  };
  const std::uint8_t events = count_once(channel);
  if (channel == even && (events & cmfa) != 0 && channels_[odd].cascaded()) {
    count_once(odd);
  }
}

void Timer8Pair::count(unsigned channel, std::uint64_t pulses) {
  Channel& timer = channels_[channel];
  for (unsigned next = timer.pulses_to_event(); next <= pulses; next = timer.pulses_to_event()) {
    timer.tcnt += next - 1;
    pulse(channel);
    pulses -= next;
    // Once it has been cleared, a channel that drives no other repeats itself after two periods.
    const std::uint64_t repetition = 2 * (timer.cleared_by(cmfa)                  ? timer.tcora + 1
                                          : timer.cleared_by(cmfb) && !captures() ? timer.tcorb + 1
                                                                                  : 0x100);
    if (timer.tcnt == 0 && pulses > 2 * repetition && !channels_[1 - channel].cascaded()) {
      pulses = repetition + pulses % repetition;
    }
  }
  timer.tcnt += pulses;
}

void Timer8Pair::advance(Context& board, States from) {
  const States to = board.now();
  for (const unsigned channel : {even, odd}) {
    if (channels_[channel].clocked()) count(channel, channels_[channel].clock().counts(from, to));
  }
  show(board);
}

States Timer8Pair::next_event(const Context& board) const {
  const auto is_watched = [&](unsigned channel) {
    return has_output(channel) && board.has_listener(own_pins_.pin(channel));
  };
  if ((armed() & ~requests()) == 0 && !starts_converter() && !is_watched(even) &&
      !is_watched(odd)) {
    return never;
  }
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

bool Timer8Pair::force(Context& board, unsigned line) {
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
  show(board);
  return bit(requests(), line);
}

}  // namespace hinoki::simulator::aki_h8
