#pragma once

#include "deadline.h"

namespace hinoki::runtime {

// Needs may_wait(). Gives ETIMEDOUT, or EINTR if rel_wai ended the wait.
int sleep_until(const Deadline& deadline) noexcept;

// For a caller that cannot wait.
void spin(const timespec& duration) noexcept;

}  // namespace hinoki::runtime
