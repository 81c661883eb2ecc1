#pragma once

#include <kernel.h>

#define TESTER_PRIORITY 8

#ifdef ARMV6M
/* Even so, the app needs the nRF51822 with 32 KiB of RAM. */
#define TASK_STACK 3072
#define THREAD_STACK 2048
#define HAS_MASK_LEVELS 0
#else
#define TASK_STACK 4096
#define THREAD_STACK 4096
#define HAS_MASK_LEVELS 1
#endif

#ifndef _MACRO_ONLY
#ifdef __cplusplus
extern "C" {
#endif

void rival_main(VP_INT unused);
void helper_main(VP_INT unused);
void exception_routine(TEXPTN pattern, VP_INT unused);
void watch_for_interrupt(VP_INT unused);
void count_event(VP_INT unused);
void run_in_handler(VP_INT unused);
void spare_timer(void);
void trap_handler(VP frame);

#ifdef __cplusplus
}
#endif
#endif
