/* BBC micro:bit v1: the devices behind the system services. Macros only. */
#pragma once

#include <sys_defs.h>

#define INHNO_TIMER INHNO_TIMER0
#define HINOKI_TICK_PRIORITY 2
#define HINOKI_SERIAL_PRIORITY 3

/* A turn of sil_dly_nse's loop takes at least this many nanoseconds: three cycles. */
#define HINOKI_DELAY_LOOP_NS 187

#define CONSOLE_PORTID 1
#define HINOKI_SERIAL_PORT_LIMIT 1
#define HINOKI_SERIAL_INHNO_1_A INHNO_UART0

/* See services/devices.h. */
#define HINOKI_HAS_WATCHDOG_CONTROL
