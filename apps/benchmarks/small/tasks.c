/* The small image of docs/performance.md. Like the other kernels' it uses SysTick, which QEMU has
 * although the nRF51 does not. */
#include "tasks.h"

#include <t_services.h>

#include "kernel_id.h"

#define SYSTICK(offset) (*(volatile unsigned*)(0xe000e010 + (offset)))

void start_tick(VP_INT unused) {
  SYSTICK(4) = 16000 - 1;
  SYSTICK(0) = 7; /* counting the CPU's clock, with its interrupt */
}

void tick_handler(void) { isig_tim(); }

#ifdef CHECKED
/* Each of Low's delays is long enough for one timeout. */
static void check(ER result) {
  static unsigned waits;
  assert(result == (++waits % 2 == 1 ? E_TMOUT : E_OK));
  if (waits == 20) kernel_exit();
}
#else
#define check(result) (void)(result)
#endif

void high_task(VP_INT unused) {
  for (;;) check(twai_sem(SEMAPHORE, 7));
}

void low_task(VP_INT unused) {
  for (;;) {
    dly_tsk(10);
    sig_sem(SEMAPHORE);
  }
}
