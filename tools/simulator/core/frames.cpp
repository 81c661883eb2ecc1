#include "simulator/core/frames.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "simulator/core/bits.h"

namespace hinoki::simulator {

Framing Framing::of(const LineFormat& format, std::uint64_t states_per_second) {
  if (format.baud == 0) return {format};
  return {format, std::max(1.0, static_cast<double>(states_per_second) / format.baud)};
}

States Framing::time_of(double bits) const { return std::llround(bits * bit_time); }

std::uint32_t Framing::encode(std::uint8_t byte) const {
  const std::uint32_t data = byte & ((1U << format.data_bits) - 1);
  const unsigned odd = std::popcount(data) % 2;
  const std::array parity_bits{0U, odd, 1 - odd, 1U, 0U};
  return data << 1 | parity_bits[static_cast<unsigned>(format.parity)] << (1 + format.data_bits) |
         ~0U << stop_place();
}

Character Framing::decode(std::uint32_t levels) const {
  const auto byte = static_cast<std::uint8_t>(levels >> 1 & ((1U << format.data_bits) - 1));
  return {
      .byte = byte,
      .parity_error = format.parity != Parity::none && bit(levels ^ encode(byte), stop_place() - 1),
      .framing_error = !bit(levels, stop_place()),
      .is_break = (levels & ((2U << stop_place()) - 1)) == 0};
}

void FrameSender::start(States now, const Framing& framing, std::uint8_t byte) {
  framing_ = framing;
  levels_ = framing.encode(byte);
  place_ = 0;
  start_ = now;
  next_place_ = now + framing.time_of(1);
  end_ = now + framing.time_of(framing.length());
}

bool FrameSender::advance(States now) {
  if (now >= end_) {
    place_ = framing_.length();
    next_place_ = end_ = never;
    return true;
  }
  while (next_place_ <= now) next_place_ = start_ + framing_.time_of(++place_ + 1);
  return false;
}

States FrameSender::next_edge() const {
  const std::uint32_t others = (is_high() ? ~levels_ : levels_) >> place_;
  return others == 0 ? end_ : start_ + framing_.time_of(place_ + std::countr_zero(others));
}

std::uint8_t FrameSender::heard_with(const Framing& receiver) const {
  std::uint32_t heard = 0;
  for (unsigned place = 1; place <= receiver.format.data_bits; ++place) {
    const double own_place = std::min((place + 0.5) * receiver.bit_time / framing_.bit_time, 31.0);
    heard |= (levels_ >> static_cast<unsigned>(own_place) & 1) << place;
  }
  return receiver.decode(heard).byte;
}

void FrameSampler::start(States now, const Framing& framing) {
  framing_ = framing;
  levels_ = place_ = 0;
  start_ = now;
  end_ = now + framing.time_of(framing.stop_place() + 0.5);
}

std::optional<Character> FrameSampler::advance(States now, bool high) {
  for (; busy() && start_ + framing_.time_of(place_ + 0.5) <= now; ++place_) {
    levels_ |= (high ? 1U : 0U) << place_;
    // A start bit that is over by its middle was noise.
    if (bit(levels_, 0)) stop();
    if (place_ == framing_.stop_place()) {
      stop();
      return framing_.decode(levels_);
    }
  }
  return std::nullopt;
}

}  // namespace hinoki::simulator
