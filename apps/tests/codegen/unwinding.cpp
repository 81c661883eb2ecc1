// A throw through each shape of frame that the unwind table describes.
#include <alloca.h>
#include <hinoki/test.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <unwind.h>

#define OPAQUE [[gnu::noipa]]

extern "C" void call_with_cleanup(void (*function)(), int* cleanups);

namespace {

unsigned seed = 3;
int destroyed;

struct Guard {
  ~Guard() { ++destroyed; }
};

OPAQUE unsigned next_number() { return seed = seed * 5 + 1; }
OPAQUE void keep(const void* /*memory*/) {}
OPAQUE void fail() { throw 7; }

OPAQUE uintptr_t stack_position() {
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
}

// Has values of its own in every register that a call preserves.
[[noreturn]] OPAQUE void fail_with_busy_registers() {
  const unsigned a = next_number(), b = next_number(), c = next_number(), d = next_number();
  const unsigned e = next_number(), f = next_number(), g = next_number(), h = next_number();
  next_number();
  throw static_cast<int>(a ^ b * c ^ d * e ^ f * g ^ h);
}

OPAQUE unsigned mix_around(void (*thrower)()) {
  seed = 3;
  const unsigned a = next_number(), b = next_number(), c = next_number(), d = next_number();
  const unsigned e = next_number(), f = next_number(), g = next_number(), h = next_number();
  try {
    thrower();
  } catch (int) {
    keep(nullptr);
  }
  return a ^ b * c ^ d * e ^ f * g ^ h;
}

OPAQUE void fail_with_many(int, int, int, int, int, int, int, int) { fail(); }

OPAQUE void pass_arguments_on_the_stack() {
  const Guard guard;
  fail_with_many(1, 2, 3, 4, 5, 6, 7, 8);
  keep(nullptr);
}

OPAQUE void grow_the_frame() {
  const Guard guard;
  keep(alloca(next_number() % 64 + 1));
  fail_with_many(1, 2, 3, 4, 5, 6, 7, 8);
}

OPAQUE void spill_arguments(int count, ...) {
  const Guard guard;
  va_list arguments;
  va_start(arguments, count);
  if (va_arg(arguments, int) == count) fail();
  va_end(arguments);
}

OPAQUE void have_a_large_frame() {
  const Guard guard;
  char buffer[700] = {};
  keep(buffer);
  fail();
}

[[gnu::section(".ramfunc")]] OPAQUE void run_from_ram() {
  const Guard guard;
  fail();
}

struct First {
  int first = 1;
};
struct Second {
  int second = 2;
};
struct Both : First, Second {};

OPAQUE void catch_only_others() {
  const Guard guard;
  try {
    throw Both();
  } catch (int) {
    destroyed = 100;
  } catch (const char*) {
    destroyed = 200;
  }
}

_Unwind_Reason_Code count_frame(_Unwind_Context* /*frame*/, void* count) {
  ++*static_cast<int*>(count);
  return _URC_NO_REASON;
}

OPAQUE int count_frames(int deeper) {
  int count = 0;
  if (deeper == 0) {
    _Unwind_Backtrace(count_frame, &count);
  } else {
    count = count_frames(deeper - 1);
  }
  keep(&count);
  return count;
}

}  // namespace

HINOKI_TEST(a_throw_restores_the_registers_and_runs_the_destructors) {
  const unsigned expected = mix_around([] {});
  void (*const throwers[])() = {pass_arguments_on_the_stack, grow_the_frame, have_a_large_frame,
                                run_from_ram, [] { spill_arguments(1, 1); }};
  for (const auto thrower : throwers) {
    destroyed = 0;
    HINOKI_CHECK_EQ(mix_around(thrower), expected);
    HINOKI_CHECK_EQ(destroyed, 1);
  }
  HINOKI_CHECK_EQ(mix_around(fail_with_busy_registers), expected);
}

HINOKI_TEST(a_catch_takes_the_arguments_off_the_stack) {
  const uintptr_t before = stack_position();
  for (int round = 0; round < 3; ++round) {
    HINOKI_CHECK_THROWS(int, fail_with_many(1, 2, 3, 4, 5, 6, 7, round));
  }
  HINOKI_CHECK_EQ(stack_position(), before);
}

HINOKI_TEST(a_throw_passes_other_handlers_and_finds_a_second_base) {
  destroyed = 0;
  int caught = 0;
  try {
    catch_only_others();
  } catch (const Second& error) {
    caught = error.second;
  }
  HINOKI_CHECK_EQ(caught, 2);
  HINOKI_CHECK_EQ(destroyed, 1);
}

HINOKI_TEST(a_throw_runs_the_cleanups_of_c) {
  int cleanups = 0;
  HINOKI_CHECK_THROWS(int, call_with_cleanup(fail, &cleanups));
  HINOKI_CHECK_EQ(cleanups, 1);
}

HINOKI_TEST(a_throw_passes_through_qsort_and_bsearch) {
  int numbers[] = {2, 1};
  const auto compare = [](const void*, const void*) -> int { throw 7; };
  HINOKI_CHECK_THROWS(int, qsort(numbers, 2, sizeof *numbers, compare));
  HINOKI_CHECK_THROWS(int, keep(bsearch(numbers, numbers, 2, sizeof *numbers, compare)));
}

HINOKI_TEST(a_backtrace_sees_each_frame) { HINOKI_CHECK_EQ(count_frames(3), count_frames(0) + 3); }
