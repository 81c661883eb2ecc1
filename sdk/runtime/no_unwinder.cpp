// Prebuilt library code names the unwinder, even libgcc's division on Arm. In a program without
// exceptions these stand in for it, so that it is not linked.

#include <hinoki/report.h>

#include "c_name.h"
#include "hinoki_settings.h"

#if !HINOKI_KERNEL || !HINOKI_CXX || !HINOKI_EXCEPTIONS

extern "C" {

void hinoki_never_unwinds() { hinoki_report("an exception was thrown, but exceptions are off"); }

#define HINOKI_STAND_IN(variable, name, function) \
  [[gnu::weak, gnu::alias(function)]] void variable() HINOKI_C_NAME(name)

#if defined(__ARM_EABI__)
HINOKI_STAND_IN(hinoki_no_compact_0, "__aeabi_unwind_cpp_pr0", "hinoki_never_unwinds");
HINOKI_STAND_IN(hinoki_no_compact_1, "__aeabi_unwind_cpp_pr1", "hinoki_never_unwinds");
HINOKI_STAND_IN(hinoki_no_compact_2, "__aeabi_unwind_cpp_pr2", "hinoki_never_unwinds");
HINOKI_STAND_IN(hinoki_no_end_cleanup, "__cxa_end_cleanup", "hinoki_never_unwinds");
#endif

HINOKI_STAND_IN(hinoki_no_personality, "__gxx_personality_v0", "hinoki_never_unwinds");
HINOKI_STAND_IN(hinoki_no_c_personality, "__gcc_personality_v0", "hinoki_never_unwinds");
HINOKI_STAND_IN(hinoki_no_resume, "_Unwind_Resume", "hinoki_never_unwinds");
HINOKI_STAND_IN(hinoki_no_raise, "_Unwind_RaiseException", "hinoki_never_unwinds");
HINOKI_STAND_IN(hinoki_no_unexpected, "__cxa_call_unexpected", "hinoki_never_unwinds");

}  // extern "C"

#endif
