#pragma once

#include <hinoki/report.h>
#include <hinoki_settings.h>

namespace hinoki::runtime {

#if HINOKI_CRASH_REPORT_FULL
// `task` may be null.
void record_crash(const char* const* cause, size_t count, const char* task, uintptr_t pc);
#else
// Keeps only the address of `cause`, which may be null.
void record_crash(const char* cause, uintptr_t pc);
#endif

}  // namespace hinoki::runtime
