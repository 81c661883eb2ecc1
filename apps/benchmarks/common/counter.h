/* Counts what a loop of ROUNDS iterations costs. docs/performance.md gives the method. */
#pragma once

#include <hinoki/board.h>
#include <t_services.h>

enum { ROUNDS = 1000 };

#ifdef __cplusplus
extern "C" {
#endif

/* With -DCHECKED, the loops verify their work, and their counts mean nothing. */
#ifdef CHECKED
#define CALL(call) assert((call) == E_OK)
#define NOTE_PARTNER_ROUND() (++partner_rounds)
#else
#define CALL(call) (void)(call)
#define NOTE_PARTNER_ROUND() (void)0
#endif

static volatile unsigned partner_rounds;

#define DEFINE_LOOP(name, ...)                       \
  __attribute__((noinline)) static void name(void) { \
    unsigned left = ROUNDS;                          \
    do {                                             \
      __VA_ARGS__;                                   \
      __asm__ __volatile__("" : : : "memory");       \
    } while (--left != 0);                           \
  }

DEFINE_LOOP(empty_loop, (void)0)

Inline void print_text(const char* text) {
  while (*text != '\0') hinoki_board_put(*text++);
}

/* `hinoki count` reads the simulator's counters at benchmark_begin and benchmark_end. QEMU has
 * none, so there a timer stands in. */
#ifdef MICROBIT
#define TIMER0(offset) (*(volatile unsigned*)(0x40008000 + (offset)))

__attribute__((noipa)) static void benchmark_begin(void) {
  TIMER0(0x508) = 3; /* 32 bits */
  TIMER0(0x510) = 0; /* 16 MHz */
  TIMER0(0x000) = 1;
  TIMER0(0x040) = 1;
}

__attribute__((noipa)) static void benchmark_end(void) {
  TIMER0(0x044) = 1;
  const unsigned ticks = TIMER0(0x544) - TIMER0(0x540);
  print_text("ticks ");
  for (int shift = 28; shift >= 0; shift -= 4) {
    hinoki_board_put("0123456789abcdef"[ticks >> shift & 15]);
  }
  print_text("\n");
}
#else
__attribute__((noipa)) static void benchmark_begin(void) { __asm__ __volatile__("nop"); }
__attribute__((noipa)) static void benchmark_end(void) { __asm__ __volatile__("nop"); }
#endif

/* `partners` is how often another task or a handler must run in each iteration. */
__attribute__((noinline)) static void measure(const char* name, void (*loop)(void),
                                              unsigned partners) {
  loop();
  partner_rounds = 0;
  benchmark_begin();
  loop();
  benchmark_end();
#ifdef CHECKED
  assert(partner_rounds == partners * ROUNDS);
#endif
  (void)partners;
  print_text("scenario ");
  print_text(name);
  print_text("\n");
}

#ifdef __cplusplus
}
#endif
