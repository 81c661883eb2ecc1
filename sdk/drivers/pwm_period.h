#pragma once

#include <stdint.h>

namespace hinoki::drivers {

// How a 16-bit timer that counts clock_hz >> shift makes a frequency, as finely as it can.
struct PwmPeriod {
  PwmPeriod(uint32_t hertz, uint32_t clock_hz, unsigned most_shift) {
    if (hertz == 0 || hertz > clock_hz / 2) return;
    for (shift = 0; shift <= most_shift; ++shift) {
      const uint32_t rate = clock_hz >> shift;
      const uint32_t nearest = (rate + hertz / 2) / hertz;
      if (nearest > UINT16_MAX) continue;
      const uint32_t needed = nearest * hertz;
      if ((needed > rate ? needed - rate : rate - needed) <= rate / 100) counts = nearest;
      return;
    }
  }

  unsigned shift = 0;
  uint32_t counts = 0;  // 0 if it cannot
};

}  // namespace hinoki::drivers
