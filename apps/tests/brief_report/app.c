// Crashes as the first byte of input says, and after the reset prints what was kept.
#include "app.h"

#include <hinoki/report.h>
#include <stdio.h>
#include <t_services.h>

static char cause_in_ram[] = "first";

__attribute__((noipa)) static void fault(void) {
#if defined(H8)
  __asm__ volatile("trapa #3");
#elif defined(SH3)
  __asm__ volatile(".word 0xfffd");
#else
  __asm__ volatile("udf #0");
#endif
}

void main_task(VP_INT unused) {
  const struct HinokiCrash* const crash = hinoki_last_crash();
  if (crash != NULL) {
    printf("kept [%s] [%s] %08x\n", crash->cause, crash->task, (unsigned)crash->pc);
    hinoki_clear_crash();
    if (hinoki_last_crash() == NULL) puts("cleared");
    kernel_exit();
  }
  const int choice = getchar();
  puts("still in the driver's buffer");
  if (choice == 'p') hinoki_report_parts((const char* const[]){"on purpose", NULL, ", twice"}, 3);
  if (choice == 'f') fault();
  cause_in_ram[0] = 'w';
  cause_in_ram[1] = 'o';
  hinoki_report(cause_in_ram);
}
