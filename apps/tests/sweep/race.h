// The cases run in TESTER. HELPER has a higher priority, and RIVAL the highest.
#pragma once

#include <hinoki/heap.h>
#include <hinoki/test.h>

#include "app.h"
#include "kernel_id.h"

using Job = void (*)();

// Sweeps `job`, while the interrupt starts `rival` in RIVAL. Returns when both have ended.
void race(Job job, Job rival);
// The same, but the tick's handler itself calls `action`.
void race_handler(Job job, Job action);
// The same, but `action` runs in the spare timer's handler, which can interrupt the tick's.
void race_nested(Job job, Job action);
// Has the next tick's handler call `job`, and waits for that.
void in_handler(Job job);
// The same, but returns shortly before that tick.
void soon_in_handler(Job job);
// Returns when HELPER has ended or waits.
void start_helper(Job job);
// Sets what the exception routines do, and enables the caller's.
void on_exception(Job job);

// Also checks that the heap ends as it began, after a first, unswept run of `job`.
void race_without_leak(Job job, Job rival);

inline ID own_task() {
  ID self = 0;
  get_tid(&self);
  return self;
}

inline char own_mark() { return static_cast<char>('a' + own_task()); }

inline bool is_dormant(ID task) {
  T_RTST state;
  return ref_tst(task, &state) == E_OK && state.tskstat == TTS_DMT;
}
