#pragma once

#include <stdint.h>

namespace hinoki::net {

// Mixes something into the numbers from which lwIP takes ports, identifiers and sequence numbers.
void stir_random(uint32_t value);

}  // namespace hinoki::net
