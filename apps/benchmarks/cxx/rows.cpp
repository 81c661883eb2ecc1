// The C++ rows of docs/performance.md. -DEMPTY and -DONE_CATCH give the two programs whose
// difference in size is the cost of a first try/catch.
#include "rows.h"

#include <t_services.h>

namespace {

volatile int caught;
volatile bool fails = true;

template <int Frames>
[[gnu::noinline]] void throw_through() {
  if constexpr (Frames == 1) {
    if (fails) throw 1;
  } else {
    throw_through<Frames - 1>();
  }
  // Keeps the frame from becoming a jump.
  asm volatile("");
}

template <int Frames>
[[gnu::always_inline]] inline void throw_and_catch() {
  try {
    throw_through<Frames>();
  } catch (int value) {
    caught = value;
  }
}

}  // namespace

#if defined(EMPTY)
void measure_rows() { kernel_exit(); }
#elif defined(ONE_CATCH)
void measure_rows() {
  throw_and_catch<1>();
  kernel_exit();
}
#else
#include "../common/counter.h"

namespace {

int* volatile allocated;

struct Error {
  int code;
};
struct SensorError : Error {};

struct Guard {
  ~Guard() { asm volatile(""); }
};

template <int Frames>
[[gnu::noinline]] void throw_past_guards() {
  if constexpr (Frames == 1) {
    if (fails) throw SensorError{{1}};
  } else {
    const Guard guard;
    throw_past_guards<Frames - 1>();
  }
}

[[gnu::always_inline]] inline void catch_by_base() {
  try {
    throw_past_guards<6>();
  } catch (const Error& error) {
    caught = error.code;
  }
}

}  // namespace

// clang-format off
DEFINE_LOOP(new_and_delete, allocated = new int; delete allocated)
DEFINE_LOOP(throw_1, throw_and_catch<1>())
DEFINE_LOOP(throw_6, throw_and_catch<6>())
DEFINE_LOOP(throw_guards, catch_by_base())
// clang-format on

void measure_rows() {
  measure("empty", empty_loop, 0);
  measure("new", new_and_delete, 0);
  measure("throw1", throw_1, 0);
  measure("throw6", throw_6, 0);
  measure("guards", throw_guards, 0);
  fails = false;
  measure("calls", throw_6, 0);
  measure("guarded_calls", throw_guards, 0);
  kernel_exit();
}
#endif
