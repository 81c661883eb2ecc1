/* MS7727CP01: the devices behind the system services. Macros only. */
#pragma once

#include <hinoki_settings.h>
#include <sys_defs.h>

#include "unconfirmed.h"

#define INHNO_TIMER INHNO_TMU0
#define HINOKI_TICK_PRIORITY 4
#define HINOKI_SERIAL_PRIORITY 8

/* Port 1 is the ST16C2550's channel B. Port 2 is channel A, which leads to the board's H8. */
#define CONSOLE_PORTID 1
#define HINOKI_SERIAL_PORT_LIMIT 2
/* The channels share an interrupt, so one handler serves both. */
#define HINOKI_SERIAL_SHARED_INTERRUPT
#define HINOKI_SERIAL_INHNO_1_A INHNO_PINT0_7

/* A turn of sil_dly_nse's loop takes at least this many nanoseconds: three CPU cycles. */
#define HINOKI_DELAY_LOOP_NS (3000000000u / (HINOKI_CPU_CLOCK_RATIO * HINOKI_CLOCK_HZ))

/* See services/devices.h. */
#define HINOKI_HAS_WATCHDOG_CONTROL
