// The unwinder's own calls, and the handlers that ordinary throws do not meet.
#include <cxxabi.h>
#include <unwind.h>

#include <csetjmp>
#include <cstdint>
#include <exception>

#include "older/specifications.h"
#include "race.h"

namespace {

struct Trace {
  int frames = 0;
  int limit = 0;
  uintptr_t stack = 0;
};

_Unwind_Reason_Code note_frame(_Unwind_Context* frame, void* argument) {
  Trace& trace = *static_cast<Trace*>(argument);
  HINOKI_CHECK(_Unwind_GetIP(frame) != 0 && _Unwind_GetCFA(frame) > trace.stack);
  trace.stack = _Unwind_GetCFA(frame);
  return ++trace.frames == trace.limit ? _URC_END_OF_STACK : _URC_NO_REASON;
}

[[gnu::noipa]] int count_frames(int deeper, int limit) {
  Trace trace{.limit = limit};
  if (deeper == 0) _Unwind_Backtrace(note_frame, &trace);
  const volatile int frames = deeper == 0 ? trace.frames : count_frames(deeper - 1, limit);
  return frames;
}

void trace_frames() {
  HINOKI_CHECK_EQ(count_frames(1, 0), count_frames(0, 0) + 1);
  HINOKI_CHECK_EQ(count_frames(2, 2), 2);
}

struct Counter {
  int& count;
  ~Counter() { ++count; }
};

struct Forced : _Unwind_Exception {
  std::jmp_buf end;
  int steps;
};

_Unwind_Reason_Code jump_at_end(int /*version*/, _Unwind_Action actions,
                                _Unwind_Exception_Class /*kind*/, _Unwind_Exception* exception,
                                _Unwind_Context* /*frame*/, void* /*argument*/) {
  auto& forced = *static_cast<Forced*>(exception);
  if (forced.steps < 2 && (actions & _UA_END_OF_STACK) == 0) return _URC_NO_REASON;
  _Unwind_DeleteException(exception);
  std::longjmp(forced.end, 1);
}

[[gnu::noipa]] void force(Forced& forced) {
  const Counter counter{forced.steps};
  try {
    _Unwind_ForcedUnwind(&forced, jump_at_end, nullptr);
  } catch (int) {
    forced.steps = 10;
  } catch (const abi::__forced_unwind&) {
    ++forced.steps;
    throw;
  }
}

void unwind_by_force() {
  static Forced of_each_task[RIVAL + 1];
  Forced& forced = of_each_task[own_task()];
  forced.exception_cleanup = [](_Unwind_Reason_Code /*reason*/, _Unwind_Exception* self) {
    ++static_cast<Forced*>(self)->steps;
  };
  if (setjmp(forced.end) == 0) force(forced);
  HINOKI_CHECK_EQ(forced.steps, 3);
}

[[gnu::noipa]] void throw_past_other_handlers(const char* text, int& destroyed) {
  const Counter counter{destroyed};
  try {
    const Counter inner{destroyed};
    throw text;  // NOLINT(misc-throw-by-value-catch-by-reference): a pointer is the case
  } catch (int) {
    destroyed = 10;
  }
}

void throw_a_pointer() {
  const char text[] = {own_mark()};
  int destroyed = 0;
  try {
    throw_past_other_handlers(text, destroyed);
  } catch (const void* pointer) {
    HINOKI_CHECK(pointer == text);
  }
  HINOKI_CHECK_EQ(destroyed, 2);
}

void throw_allowed() { throw Allowed(); }
void rethrow() { throw; }

template <class Thrown, Job OnUnexpected, class Caught>
void expect() {
  HINOKI_CHECK_THROWS(Caught, call_with_specification([] { throw Thrown(); }, OnUnexpected));
}

}  // namespace

HINOKI_TEST(each_task_traces_its_own_frames) { race(trace_frames, trace_frames); }
HINOKI_TEST(each_task_is_unwound_by_force) { race(unwind_by_force, unwind_by_force); }
HINOKI_TEST(a_pointer_passes_other_handlers) { race(throw_a_pointer, throw_a_pointer); }

HINOKI_TEST(an_unexpected_exception_is_replaced) {
  race(expect<Other, throw_allowed, Allowed>, expect<Allowed, throw_allowed, Allowed>);
}

HINOKI_TEST(an_unexpected_exception_becomes_a_bad_one) {
  race(expect<Other, rethrow, std::bad_exception>, expect<Allowed, rethrow, Allowed>);
}
