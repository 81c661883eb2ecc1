// Exception routines that another task or a handler raises.

#include <malloc.h>
#include <stdio.h>

#include <exception>

#include "app.h"

namespace {

void note_routine() { events.add('r'); }

}  // namespace

HINOKI_TEST(a_routine_waits_for_the_heap_lock) {
  routine_job = note_routine;
  start(FIRST, [] {
    ena_tex();
    __malloc_lock(nullptr);
    interrupt_with([] { iras_tex(FIRST, 1); });
    spin_for(3);
    events.add('u');
    __malloc_unlock(nullptr);
    events.add('e');
  });
  HINOKI_CHECK_STR(events.take(), "ure");
}

HINOKI_TEST(a_routine_waits_for_a_streams_lock) {
  routine_job = note_routine;
  start(FIRST, [] {
    ena_tex();
    flockfile(stdout);
    slp_tsk();
    events.add('u');
    funlockfile(stdout);
    events.add('e');
  });
  ras_tex(FIRST, 1);
  wup_tsk(FIRST);
  HINOKI_CHECK_STR(events.take(), "ure");
}

HINOKI_TEST(a_routine_waits_for_unwinding_to_end) {
  routine_job = note_routine;
  start(FIRST, [] {
    ena_tex();
    try {
      const AtScopeEnd sleeper{[] {
        slp_tsk();
        events.add('d');
      }};
      throw 1;
    } catch (int) {
      events.add('c');
    }
  });
  ras_tex(FIRST, 1);
  wup_tsk(FIRST);
  HINOKI_CHECK_STR(events.take(), "drc");
}

HINOKI_TEST(routines_at_any_point_can_use_the_heap_and_exceptions) {
  static int runs;
  static constexpr Job exercise = [] {
    try {
      const AtScopeEnd user{[block = keep(new int)] { delete block; }};
      throw Counted(4);
    } catch (const Counted& caught) {
      HINOKI_CHECK_EQ(caught.value, 4);
    }
  };
  const size_t before = heap_used();
  routine_job = [] {
    HINOKI_CHECK_EQ(std::uncaught_exceptions(), 0);
    exercise();
    ++runs;
  };
  chg_pri(TSK_SELF, 1);
  start(FIRST, [] {
    ena_tex();
    while (*keep(&runs) < 100) exercise();
  });
  for (int round = 0; round < 5000 && !is_dormant(FIRST); ++round) {
    dly_tsk(1);
    spin_steps(round * 37 % 1500);
    ras_tex(FIRST, 1);
  }
  chg_pri(TSK_SELF, TPRI_INI);
  HINOKI_CHECK(is_dormant(FIRST));
  HINOKI_CHECK_EQ(heap_used(), before);
}
