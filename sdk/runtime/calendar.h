// The time of day: the time since the start, plus an offset that settimeofday changes.
#pragma once

#include <time.h>

namespace hinoki::runtime {

// What time() says, also where the application supplies that. Call unmasked.
timespec calendar_time() noexcept;

}  // namespace hinoki::runtime
