// Overflows that no task switch follows. Each case must be a crash.
#include "overflows.h"

#include <hinoki/test.h>
#include <hinoki_settings.h>
#include <stdlib.h>

#include "kernel_id.h"

__attribute__((noipa)) static void use_stack(unsigned size, unsigned written) {
  volatile char* const bytes = __builtin_alloca(size);
  for (unsigned index = 0; index < written; ++index) bytes[index] = 0;
}

HINOKI_TEST(overflow_of_the_test_task) { use_stack(2080, 2080); }

HINOKI_TEST(overflow_that_leaves_the_guard_alone) { use_stack(2080, 1); }

HINOKI_TEST(overflow_in_an_exit) {
  use_stack(2080, 2080);
  exit(0);
}

void worker(VP_INT unused) { use_stack(540, 540); }

HINOKI_TEST(overflow_of_another_task) { act_tsk(WORKER); }

void overflow_in_handler(VP_INT unused) {
  use_stack(HINOKI_SYSTEM_STACK_SIZE, HINOKI_SYSTEM_STACK_SIZE);
}

HINOKI_TEST(overflow_of_the_system_stack) {
  sta_alm(ALARM, 0);
  dly_tsk(2);
}
