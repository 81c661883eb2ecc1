/* AKI-H8/3069F: the devices behind the system services. Macros only. */
#pragma once

#include <hinoki_settings.h>
#include <sys_defs.h>

#define INHNO_TIMER IRQ_IMIA0
#define HINOKI_TICK_PRIORITY 1
#define INHNO_ETHERNET IRQ_EXT5

/* A turn of sil_dly_nse's loop takes at least this many nanoseconds: eight states. */
#define HINOKI_DELAY_LOOP_NS (8000000 / ((HINOKI_CLOCK_HZ + 999) / 1000))

/* The console is SCI1 either way, and port 3 is SCI2. */
#if HINOKI_PORT_NUMBERING_JSP_1_4_3
#define CONSOLE_PORTID 1
#else
#define CONSOLE_PORTID 2
#endif
#define HINOKI_SERIAL_PORT_LIMIT 3

#if CONSOLE_PORTID == 1
#define HINOKI_SERIAL_INHNO_1_A IRQ_RXI1
#define HINOKI_SERIAL_INHNO_1_B IRQ_TXI1
#define HINOKI_SERIAL_INHNO_1_C IRQ_ERI1
#define HINOKI_SERIAL_INHNO_2_A IRQ_RXI0
#define HINOKI_SERIAL_INHNO_2_B IRQ_TXI0
#define HINOKI_SERIAL_INHNO_2_C IRQ_ERI0
#else
#define HINOKI_SERIAL_INHNO_1_A IRQ_RXI0
#define HINOKI_SERIAL_INHNO_1_B IRQ_TXI0
#define HINOKI_SERIAL_INHNO_1_C IRQ_ERI0
#define HINOKI_SERIAL_INHNO_2_A IRQ_RXI1
#define HINOKI_SERIAL_INHNO_2_B IRQ_TXI1
#define HINOKI_SERIAL_INHNO_2_C IRQ_ERI1
#endif
#define HINOKI_SERIAL_INHNO_3_A IRQ_RXI2
#define HINOKI_SERIAL_INHNO_3_B IRQ_TXI2
#define HINOKI_SERIAL_INHNO_3_C IRQ_ERI2

/* See services/devices.h. */
#define HINOKI_HAS_WATCHDOG_CONTROL
