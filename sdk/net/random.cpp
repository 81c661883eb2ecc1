#include "random.h"

#include <lwip/sys.h>

#include "runtime/context.h"
#include "services/devices.h"

namespace hinoki::net {
namespace {

// It survives a reset, so that a peer does not take new connections for the old ones.
[[gnu::section(".noinit")]] uint32_t random_state;

}  // namespace

void stir_random(uint32_t value) { random_state = random_state * 33 + value; }

extern "C" uint32_t hinoki_lwip_random() {
  {
    const runtime::InterruptLock lock;
    stir_random(hinoki_kernel.ticks << 10 ^ board::tick_microseconds());
  }
  // Marsaglia's xorshift. The constant keeps it away from 0.
  uint32_t bits = random_state + 0x9e3779b9;
  bits ^= bits << 13;
  bits ^= bits >> 17;
  bits ^= bits << 5;
  return random_state = bits;
}

}  // namespace hinoki::net
