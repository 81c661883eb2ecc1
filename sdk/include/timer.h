/* The 1 ms tick, which timer.cfg configures. */
#pragma once

#include <t_config.h>

#if !defined(_MACRO_ONLY) && !defined(__ASSEMBLER__)
#include <itron.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Starts the tick, before the first task runs. */
void timer_initialize(VP_INT unused);
/* Stops the tick, at shutdown. */
void timer_terminate(VP_INT unused);
/* The tick's interrupt handler, which calls isig_tim. */
void timer_handler(void);

#ifdef __cplusplus
}
#endif
#endif
