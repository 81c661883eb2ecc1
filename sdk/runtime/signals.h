#pragma once

namespace hinoki::runtime {

// Null until a handler is first set.
extern bool (*signal_runner)(int number);

// Returns false if the signal has its default action.
inline bool deliver_signal(int number) { return signal_runner != nullptr && signal_runner(number); }

}  // namespace hinoki::runtime
