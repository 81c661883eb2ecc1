// The kernel's only calls upwards. The runtime defines them.
#pragma once

#include <kernel.h>

extern "C" {

/// ext_tsk was called in a handler, with the CPU locked or with dispatch disabled. Runs masked, in
/// that same state. From a handler there is no task to end, so the hook should not return.
void hinoki_misplaced_task_exit();

/// Runs in a task that returns or calls ext_tsk, with the CPU unlocked. If the task had dispatch
/// disabled it still has; call ena_dsp before waiting. The task's mutexes are unlocked afterwards.
/// This and the next may return masked.
void hinoki_task_exiting();

/// Runs in the caller of ter_tsk, unmasked and with dispatch held, after the task has left its
/// queue and its mutexes and before anything reuses its stack.
void hinoki_task_terminated(ID task);

/// Runs masked, in a task whose exception routine is due for any reason but its own ras_tex.
/// After returning true, call hinoki::kernel::retry_exception_routine() once the obstacle is gone.
bool hinoki_exception_routine_must_wait();

/// These run masked, around such a routine. The second is given the first one's result.
int hinoki_exception_routine_begins();
void hinoki_exception_routine_ends(int saved);
}
