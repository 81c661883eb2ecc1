#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

#include "app.h"

extern "C" char end[];

namespace {

Events start_up;
int initialised = 42;
int zeroed;
bool heap_was_untouched;
bool main_ran;

struct Step {
  explicit Step(char name) { start_up.add(vsns_ini() == TRUE ? name : '?'); }
};

[[gnu::constructor(101)]] void earliest() {
  heap_was_untouched = sbrk(0) == end && mallinfo().arena == 0;
  start_up.add(initialised == 42 && zeroed == 0 ? '1' : '?');
}

const Step top('a');
const Step bottom('b');
[[gnu::init_priority(300)]] const Step third('3');
[[gnu::init_priority(200)]] const Step second('2');

struct Busy {
  Busy() {
    const int* const number = keep(new int(7));
    try {
      throw *number;
    } catch (int thrown) {
      caught = thrown;
    }
    delete number;
    kernel_call = act_tsk(FIRST);
  }
  int caught = 0;
  ER kernel_call = E_OK;
} busy;

}  // namespace

int main() { main_ran = true; }

HINOKI_TEST(constructors_run_in_order_after_data_and_bss) {
  HINOKI_CHECK_STR(start_up.take(), "123ab");
}

HINOKI_TEST(main_is_not_called) { HINOKI_CHECK(!main_ran); }

HINOKI_TEST(no_heap_is_used_at_boot) { HINOKI_CHECK(heap_was_untouched); }

HINOKI_TEST(a_constructor_allocates_and_throws_but_makes_no_kernel_call) {
  HINOKI_CHECK_EQ(busy.caught, 7);
  HINOKI_CHECK_EQ(busy.kernel_call, E_CTX);
}

static_assert(noexcept(sig_sem(1)) && noexcept(ext_tsk()) && __is_same(BOOL, int));
extern "C" {
#include <hinoki/cxxrt.h>
#include <hinoki/stop.h>
#include <t_services.h>
}
