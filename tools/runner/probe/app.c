/* What test_runner.py runs. The first byte on the console chooses what it does. */
#include "app.h"

#include <serial.h>
#include <stdlib.h>
#include <string.h>
#include <t_config.h>
#include <t_services.h>

static volatile int depth;

/* The linker discards this, and leaves its lines at address 0, on top of the functions below. */
#define FOUR_TIMES(statement) statement statement statement statement
void never_called(void) {
  FOUR_TIMES(FOUR_TIMES(depth += 1; depth += 2;))
  FOUR_TIMES(FOUR_TIMES(depth += 3; depth += 4;))
  FOUR_TIMES(FOUR_TIMES(depth += 5; depth += 6;))
}

static char get(void) {
  char byte = 0;
  serial_rea_dat(CONSOLE_PORTID, &byte, 1);
  return byte;
}

static void say(const char* text) { serial_wri_dat(CONSOLE_PORTID, text, strlen(text)); }

static void say_number(unsigned long number) {
  for (int shift = 28; shift >= 0; shift -= 4) {
    serial_wri_dat(CONSOLE_PORTID, &"0123456789abcdef"[number >> shift & 15], 1);
  }
  say("\n");
}

static void trap(void) {
#if defined(__arm__)
  __asm__ volatile("udf #0"); /* fault */
#else
  __asm__ volatile("trapa #1");       /* fault */
#endif
  ++depth;
}

static void count(void) { ++depth; }

static void give_up(void) { abort(); /* abort */ }

static void read_nowhere(void) {
#if defined(__sh__)
  depth = *(volatile int*)0xb4000000; /* nowhere */
#else
  depth = *(volatile int*)0x00900000; /* nowhere */
#endif
}

__attribute__((noipa)) static void descend(int levels, void (*ending)(void)) {
  if (levels == 0) {
    ending(); /* the call */
  } else {
    descend(levels - 1, ending); /* the recursion */
  }
  ++depth;
}

/* One way at a time: a UART that holds a single byte cannot send as fast as it receives. */
static void echo_until_stop(void) {
  static char text[5500];
  unsigned size = 0;
  while (size < sizeof text && (text[size] = get()) != '.') ++size;
  serial_wri_dat(CONSOLE_PORTID, text, size);
}

static void echo_each_key(void) {
  for (char byte = get(); byte != '.'; byte = get()) serial_wri_dat(CONSOLE_PORTID, &byte, 1);
}

enum { rounds = 5 };
static unsigned long turns[rounds];

/* Counts turns of a loop within a tick, which shows any trace of the host's speed. It comes before
 * the port is open, since QEMU delivers input when the host does. */
static void measure(void) {
  for (int round = 0; round < rounds; ++round) {
    SYSTIM start = 0;
    SYSTIM now = 0;
    dly_tsk(3);
    get_tim(&start);
    for (now = start; now == start; get_tim(&now)) ++turns[round];
  }
}

void probe_task(VP_INT exinf) {
  (void)exinf;
  measure();
  serial_opn_por(CONSOLE_PORTID);
  serial_ctl_por(CONSOLE_PORTID, IOCTL_NULL);
  say("ready\n");
  switch (get()) {
    case 'x':
      exit(7);
    case 'X':
      exit(256);
    case 'e':
      echo_until_stop();
      break;
    case 'k':
      echo_each_key();
      break;
    case 'f':
      descend(2, trap);
      break;
    case 'a':
      descend(2, give_up);
      break;
    case 'n':
      descend(2, read_nowhere);
      break;
    case 'w':
      descend(3, count);
      break;
    case 'm':
      for (int round = 0; round < rounds; ++round) say_number(turns[round]);
      break;
    case 'd':
      dly_tsk(2000);
      break;
    case 'l':
      for (;;) ++depth;
    default:
      break;
  }
  say("done\n");
  kernel_exit();
}
