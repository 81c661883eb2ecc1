#pragma once

#include <stdint.h>

namespace hinoki::services {

inline bool tick_is_running;

// Wraps at 32 bits. It is right even in a handler that has interrupted the tick's. Call masked, in
// an app with the serial driver.
uint32_t running_microseconds();

}  // namespace hinoki::services
