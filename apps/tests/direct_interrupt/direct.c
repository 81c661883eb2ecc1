// A handler that makes no kernel call, straight in the vector table.
#include "direct.h"

#include <hinoki/board.h>
#include <hinoki/test.h>
#include <s_services.h>
#include <t_services.h>

static volatile unsigned interrupts;

void count_interrupt(void) {
  hinoki_spare_timer_acknowledge();
  ++interrupts;
}

HINOKI_TEST(a_direct_handler_runs_beside_the_kernels) {
  static const char text[] = "the serial driver works while the direct handler runs\n";
  HINOKI_REQUIRE(hinoki_spare_timer_start(250, HINOKI_DIRECT_PRIORITY));
  HINOKI_CHECK_EQ(serial_opn_por(CONSOLE_PORTID), E_OK);
  dly_tsk(0);
  interrupts = 0;
  HINOKI_CHECK_EQ(serial_wri_dat(CONSOLE_PORTID, text, sizeof text - 1), sizeof text - 1);
  dly_tsk(49);
  HINOKI_CHECK(interrupts >= 199 && interrupts <= 201);
  hinoki_spare_timer_stop();
}

HINOKI_TEST(only_a_sil_lock_holds_it_off) {
#ifdef ARMV6M
  HINOKI_SKIP("the CPU has one mask for all interrupts");
#endif
  if (HINOKI_INTERRUPT_PRIORITIES == 1) HINOKI_SKIP("the board has one interrupt priority");
  SIL_PRE_LOC;
  loc_cpu();
  hinoki_spare_timer_start(250, HINOKI_DIRECT_PRIORITY);
  interrupts = 0;
  sil_dly_nse(900000);
  const unsigned with_cpu_locked = interrupts;
  unl_cpu();

  SIL_LOC_INT();
  interrupts = 0;
  sil_dly_nse(900000);
  const unsigned with_sil_lock = interrupts;
  SIL_UNL_INT();

  hinoki_spare_timer_stop();
  HINOKI_CHECK(with_cpu_locked >= 3);
  HINOKI_CHECK_EQ(with_sil_lock, 0);
}
