// Stopping with a report, and what is left of it after a reset. See docs/runtime.md.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Prints `!! cause` and where it happened, then stops as the setting after_report says. Works in
/// every context, with no heap or lock.
__attribute__((noreturn, nothrow)) void hinoki_report(const char* cause);
/// The same for a cause in several parts, which are joined as they are. Null parts are skipped.
__attribute__((noreturn, nothrow)) void hinoki_report_parts(const char* const* parts, size_t count);

/// What a report leaves behind. The strings are cut to fit. With crash_report = "brief" there is no
/// task, and only the first part of the cause, which is "unknown" unless its text is still in
/// place.
struct HinokiCrash {
  char cause[72];
  char task[20];  // empty in a handler, and during start-up and shutdown
  uintptr_t pc;
};

/// The latest report, which survives a reset; null if there has been none since power-on. Works in
/// every context.
const struct HinokiCrash* hinoki_last_crash(void);
/// Forgets that report, so that hinoki_last_crash gives null. Works in every context.
void hinoki_clear_crash(void);

/// The application defines this if it sets after_report = "hook". It runs on the system stack with
/// interrupts masked. If it returns, the board halts.
void hinoki_after_report(const struct HinokiCrash* crash);

#ifdef __cplusplus
}
#endif
