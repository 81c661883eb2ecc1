// Starts the watchdog, and then does what takes far longer than its timeout. The first byte of
// input chooses what.
#include "app.h"

#include <hinoki/board.h>
#include <hinoki/report.h>
#include <hinoki/trace.h>
#include <stdlib.h>
#include <string.h>
#include <t_config.h>
#include <unistd.h>

enum { short_timeout = 5, long_timeout = 2500, was_reset = 0x5e5e7111 };

__attribute__((section(".noinit"))) static unsigned survivor;
static char choice;
volatile int meals;

static void say(const char* text) { write(1, text, strlen(text)); }

static void say_much(void) {
  for (int line = 0; line < 30; ++line) say("one of thirty lines that take their time\n");
}

void terminate(VP_INT unused) {
  if (choice == 'x') say_much();
}

void hinoki_after_report(const struct HinokiCrash* crash) {
  if (choice == 'k') say_much();
  while (choice == 'h') __asm__ volatile("");
}

__attribute__((noinline)) void eat(void) {
  hinoki_watchdog_feed();
  ++meals;
}

static void report_from_a_deep_frame(void) {
  volatile char frame[400];
  frame[0] = 1;
  hinoki_report(frame[0] ? "sensor lost" : "");
}

static void outlive_a_reset(void) {
  say("after the reset\n");
  dly_tsk(2 * long_timeout);
  say("left alone\n");
  exit(0);
}

void main_task(VP_INT unused) {
  if (survivor == was_reset) {
    survivor = 0;
    outlive_a_reset();
  }
  say("started\n");
  read(0, &choice, 1);
  say("\n");
  dly_tsk(20);
  survivor = was_reset;
  hinoki_watchdog_start(choice == 'R' ? long_timeout : choice == 'g' ? 40 : short_timeout);

  if (choice == 'r' || choice == 'R') hinoki_board_reset();
  if (choice == 'x') exit(0);
  if (choice == 't') hinoki_trace_dump();
  if (choice == 't' || choice == 'p') {
    loc_cpu();
    for (;;) say(".");
  }
  while (choice == 'g') {
    eat();
    // The stub makes output slow, which is not the program's fault.
    if (meals == 2 && HINOKI_GDB_STUB) say_much();
    dly_tsk(2);
  }
  report_from_a_deep_frame();
}
