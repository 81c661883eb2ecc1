#pragma once

#include <array>
#include <cstdint>

struct Samples {
  uint32_t count;                   // since the start
  std::array<uint16_t, 16> latest;  // from 0 to 1023, the newest first
};

// A copy, for any task.
Samples read_samples();

unsigned millivolts_of(uint16_t sample);
