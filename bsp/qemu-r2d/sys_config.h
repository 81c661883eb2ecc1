/* QEMU's R2D-PLUS: the devices behind the system services. Macros only. */
#pragma once

#include <sys_defs.h>

#define INHNO_TIMER INHNO_TMU0
#define HINOKI_TICK_PRIORITY 1
#define HINOKI_SERIAL_PRIORITY 1

/* See services/devices.h. */
#define HINOKI_HAS_WATCHDOG_CONTROL

#define CONSOLE_PORTID 1
#define HINOKI_SERIAL_PORT_LIMIT 1
#define HINOKI_SERIAL_INHNO_1_A INHNO_SCIF_RXI
#define HINOKI_SERIAL_INHNO_1_B INHNO_SCIF_TXI

/* A turn of sil_dly_nse's loop takes at least this many nanoseconds: three instructions. */
#define HINOKI_DELAY_LOOP_NS 48
