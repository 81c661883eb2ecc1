#pragma once

namespace hinoki::runtime {

// Ends the calling task. If it is a thread of the pool, whoever joins it gets `result`.
void exit_thread(void* result);

}  // namespace hinoki::runtime
