/* S2, a timed wait and the tick, among bystanders of every priority: a third wait at the same
 * semaphores behind the partners, a third sleep, and a third are ready. All waits have timeouts. */
#include "scaling.h"

#include "../common/counter.h"
#include "kernel_id.h"

enum { LONG_TIME = 1000000 };

void bystander(VP_INT exinf) {
  const int number = (int)exinf;
  /* The worst case: all the deadlines fall in one slot of the wheel. */
  const TMO timeout = LONG_TIME + 256 * number;
  switch (number % 3) {
    case 0:
      chg_pri(TSK_SELF, 9 + number % 8);
      break;
    case 1:
      dly_tsk(timeout);
      break;
    default:
      chg_pri(TSK_SELF, 2 + number % 6);
      twai_sem(number % 2 == 0 ? PLAIN : TIMED, timeout);
  }
  assert(!"a bystander ran");
}

void plain_partner(VP_INT unused) {
  for (;;) {
    CALL(wai_sem(PLAIN));
    NOTE_PARTNER_ROUND();
  }
}

void timed_partner(VP_INT unused) {
  for (;;) {
    CALL(twai_sem(TIMED, 100));
    NOTE_PARTNER_ROUND();
  }
}

void tick_handler(void) {
  CLEAR_TICK();
  CALL(isig_tim());
  NOTE_PARTNER_ROUND();
}

DEFINE_LOOP(ping_pong, CALL(sig_sem(PLAIN)))
DEFINE_LOOP(timed_wait, CALL(sig_sem(TIMED)))
DEFINE_LOOP(tick, RAISE_TICK())

void low_task(VP_INT unused) {
  PREPARE_TRIGGERS();
  measure("empty", empty_loop, 0);
  measure("S2", ping_pong, 1);
  measure("timed", timed_wait, 1);
  ter_tsk(TIMED_PARTNER);
  measure("tick", tick, 1);
  kernel_exit();
}
