/* The task that prints buffered log records, which logtask.cfg configures. */
#pragma once

#include <t_config.h>

#ifndef LOGTASK_PRIORITY
#define LOGTASK_PRIORITY 3
#endif
#ifndef LOGTASK_STACK_SIZE
#define LOGTASK_STACK_SIZE 1024
#endif
/* In milliseconds. */
#ifndef LOGTASK_INTERVAL
#define LOGTASK_INTERVAL 10
#endif

#if !defined(_MACRO_ONLY) && !defined(__ASSEMBLER__)
#include <itron.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Prints the banner. */
void hinoki_logtask_initialize(VP_INT interval);
/* Opens the port, and prints the buffered records at each interval. */
void logtask(VP_INT port);

#ifdef __cplusplus
}
#endif
#endif
