// Asking a task to stop, so that it unwinds its stack and runs its destructors.
#pragma once

#include <kernel.h>

extern "C++" {
namespace hinoki {

/// Thrown at a stop point. It is no std::exception, so handlers for errors let it pass. If nothing
/// catches it, the task unwinds completely and ends.
class Stop {};

/// Asks a task to stop. For tasks, which may name TSK_SELF, and handlers. Until the task reaches a
/// stop point, each of its kernel waits ends with E_RLWAI within a tick. Returns E_OK, E_ID, E_OBJ
/// if the task is dormant, or E_CTX if the CPU is locked or the kernel is not running.
ER request_stop(ID task) noexcept;

/// Whether the calling task has been asked to stop. It stays true until the task ends. Outside a
/// task it is false.
bool stop_requested() noexcept;

/// Throws Stop if the calling task has been asked to stop, unless it is already unwinding. In a
/// program without exceptions it calls ext_tsk instead.
void stop_point();

}  // namespace hinoki
}
