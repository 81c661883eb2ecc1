// Raises an NMI that is not the port's own, in the place that the first byte of input names.
#include "app.h"

#include <hinoki/board.h>
#include <t_services.h>

#include "kernel_id.h"

void raise_if_chosen(VP_INT place) {
  static int choice = -1;
  while (choice < 0) choice = hinoki_board_get();
  if (choice != (int)place) return;
  *(volatile unsigned*)0xe000ed04 = 1U << 31;  // ICSR.NMIPENDSET
  __asm__ volatile("dsb\n\tisb");
}

void main_task(VP_INT unused) {
  raise_if_chosen((VP_INT)'t');
  loc_cpu();
  raise_if_chosen((VP_INT)'l');
  unl_cpu();
  sta_alm(ALARM, 0);
  dly_tsk(2);
  kernel_exit();
}
