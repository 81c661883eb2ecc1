// What the linker script must keep and place, although nothing refers to it.
#include <hinoki/test.h>
#include <stdint.h>

extern "C" {
extern char end[], hinoki_heap_limit[], hinoki_system_stack[], hinoki_system_stack_top[];
}

namespace {

char start_up_order[8];
unsigned start_up_steps;

struct Step {
  explicit Step(char name) { start_up_order[start_up_steps++] = name; }
};

const Step plain('c');
[[gnu::init_priority(300)]] const Step second('b');
[[gnu::init_priority(200)]] const Step first('a');

struct Counted {
  ~Counted() { ++destroyed; }
  static inline int destroyed = 0;
};

[[gnu::noinline]] void throw_past_an_object() {
  const Counted object;
  throw 7;
}

uintptr_t address_of(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

}  // namespace

HINOKI_TEST(constructor_tables_are_kept_in_order) { HINOKI_CHECK_STR(start_up_order, "abc"); }

HINOKI_TEST(unwind_tables_are_kept) {
  HINOKI_CHECK_THROWS(int, throw_past_an_object());
  HINOKI_CHECK_EQ(Counted::destroyed, 1);
}

HINOKI_TEST(the_heap_overlaps_nothing) {
  const char on_task_stack = 0;
  const void* const others[] = {&on_task_stack, start_up_order, hinoki_system_stack};
  HINOKI_CHECK(address_of(end) < address_of(hinoki_heap_limit));
  for (const void* const other : others) {
    HINOKI_CHECK(address_of(other) < address_of(end) ||
                 address_of(other) >= address_of(hinoki_heap_limit));
  }
  HINOKI_CHECK_EQ(address_of(hinoki_system_stack_top) % 8, 0);
}
