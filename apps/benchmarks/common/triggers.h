/* Two interrupts that a task can raise with one instruction, on each CPU. */
#pragma once

#include <kernel.h>

#if defined(ARMV6M)
#define INHNO_EVENT INHNO_SWI0
#define INHNO_TICK INHNO_SWI1
#define PREPARE_TRIGGERS() (ena_int(INHNO_EVENT), ena_int(INHNO_TICK))
#define RAISE_EVENT() (*(volatile unsigned*)0xe000e200 = 1U << (INHNO_EVENT - 16))
#define RAISE_TICK() (*(volatile unsigned*)0xe000e200 = 1U << (INHNO_TICK - 16))
#define CLEAR_EVENT() (void)0
#define CLEAR_TICK() (void)0

#elif defined(H8)
#define INHNO_EVENT IRQ_TRAP0
#define INHNO_TICK IRQ_TRAP1
#define PREPARE_TRIGGERS() (void)0
#define RAISE_EVENT() __asm__ __volatile__("trapa #0" : : : "memory")
#define RAISE_TICK() __asm__ __volatile__("trapa #1" : : : "memory")
#define CLEAR_EVENT() (void)0
#define CLEAR_TICK() (void)0

#elif defined(SH3)
/* Software cannot raise an interrupt, so two stopped timers keep their underflow flags set, and
 * only their enable bits change. */
#define INHNO_EVENT INHNO_TMU1
#define INHNO_TICK INHNO_TMU2
#define TMU_START (*(volatile unsigned char*)0xfffffe92)
#define TMU_COUNT(channel) (*(volatile unsigned*)(0xfffffe98 + 12 * (channel)))
#define TMU_CONTROL(channel) (*(volatile unsigned short*)(0xfffffe9c + 12 * (channel)))
#define PREPARE_TRIGGERS()                                   \
  do {                                                       \
    TMU_COUNT(1) = TMU_COUNT(2) = 1;                         \
    TMU_START = 6;                                           \
    while ((TMU_CONTROL(1) & TMU_CONTROL(2) & 0x100) == 0) { \
    }                                                        \
    TMU_START = 0;                                           \
    hinoki_interrupt_enable(INHNO_EVENT, 4);                 \
    hinoki_interrupt_enable(INHNO_TICK, 4);                  \
  } while (0)
#define RAISE_EVENT() (TMU_CONTROL(1) = 0x120)
#define RAISE_TICK() (TMU_CONTROL(2) = 0x120)
#define CLEAR_EVENT() (TMU_CONTROL(1) = 0x100)
#define CLEAR_TICK() (TMU_CONTROL(2) = 0x100)
#endif
