#include "simulator/core/power.h"

#include <algorithm>

namespace hinoki::simulator {

void tear(std::span<const std::uint8_t> old, std::span<std::uint8_t> fresh, std::uint64_t seed) {
  for (std::size_t index = 0; index < fresh.size(); ++index) {
    // A linear congruential generator, whose top bits are its best.
    seed = (seed + 1) * 6364136223846793005U;
    fresh[index] ^= (fresh[index] ^ old[index]) & seed >> 56;
  }
}

bool Power::write(std::span<const std::uint8_t> old, std::span<std::uint8_t> fresh) {
  if (!failed_ && ++writes_ != failing_write_) return true;
  if (failed_ || how_ == Tear::untouched) {
    std::copy(old.begin(), old.end(), fresh.begin());
  } else if (how_ == Tear::torn) {
    tear(old, fresh, writes_);
  }
  failed_ = true;
  return false;
}

}  // namespace hinoki::simulator
