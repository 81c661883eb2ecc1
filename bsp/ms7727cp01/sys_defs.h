/* MS7727CP01: what applications and the SH-3 port know about the board. Macros only. */
#pragma once

#define MS7727CP01
#define SH7727

/* Numbers for DEF_INH, which are INTEVT2 codes. */
#define INHNO_NMI 0x1c0
#define INHNO_TMU0 0x400
#define INHNO_TMU1 0x420
#define INHNO_TMU2 0x440
#define INHNO_RTC_ALARM 0x480
#define INHNO_RTC_PERIODIC 0x4a0
#define INHNO_RTC_CARRY 0x4c0
#define INHNO_SCI_ERI 0x4e0
#define INHNO_SCI_RXI 0x500
#define INHNO_SCI_TXI 0x520
#define INHNO_SCI_TEI 0x540
#define INHNO_WDT 0x560
#define INHNO_HUDI 0x5e0
#define INHNO_IRQ0 0x600
#define INHNO_IRQ1 0x620
#define INHNO_IRQ2 0x640
#define INHNO_IRQ3 0x660
#define INHNO_IRQ4 0x680
#define INHNO_IRQ5 0x6a0
#define INHNO_PINT0_7 0x700
#define INHNO_PINT8_15 0x720
#define INHNO_DMAC0 0x800
#define INHNO_DMAC1 0x820
#define INHNO_DMAC2 0x840
#define INHNO_DMAC3 0x860
#define INHNO_SCIF_ERI 0x900
#define INHNO_SCIF_RXI 0x920
#define INHNO_SCIF_BRI 0x940
#define INHNO_SCIF_TXI 0x960
#define INHNO_ADC 0x980
#define INHNO_LCDC 0x9a0
#define INHNO_PC_CARD 0x9c0
#define INHNO_USB_HOST 0xa00
#define INHNO_USB_FUNCTION0 0xa20
#define INHNO_USB_FUNCTION1 0xa40
#define INHNO_AFE 0xa60

#define HINOKI_INTERRUPT_LIMIT 0xba0
/* JSP takes every code in this range, the IRL levels at 0x200-0x3c0 among them. */
#define HINOKI_VALID_INTERRUPT(code) \
  ((code) % 0x20 == 0 && (code) != 0x1e0 && (code) >= INHNO_NMI && (code) < HINOKI_INTERRUPT_LIMIT)

/* Level 15 is left to handlers that make no kernel call, such as the debugger's. */
#define HINOKI_SH_LOCK_LEVEL 14
#define HINOKI_SH_TRA 0xffffffd0
#define HINOKI_SH_EXPEVT 0xffffffd4
#define HINOKI_SH_INTEVT 0xa4000000 /* INTEVT2 */
#define HINOKI_SH_TEA 0xfffffffc

/* For <hinoki/board.h>. */
#define HINOKI_INTERRUPT_PRIORITIES 14
#define HINOKI_DIRECT_PRIORITY 15
#define INHNO_SPARE_TIMER INHNO_TMU1
#define HINOKI_LED_COUNT 0
#define HINOKI_BUTTON_COUNT 0
#define HINOKI_HAS_GPIO 1
/* PTL2 is HINOKI_PIN('L', 2). Ports A to F may also be written 0xA to 0xF. */
#define HINOKI_PIN(port, bit) (((port) < 'A' ? (port)-0xA : (port) - 'A') * 8 + (bit))
#define HINOKI_PIN_LIMIT 104
