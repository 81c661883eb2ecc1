/* AKI-H8/3069F: what applications and the H8/300H port know about the board. */
#pragma once

#define AKIH8_3069F

/* Numbers for DEF_INH, which are vector numbers. */
#define IRQ_NMI 7
#define IRQ_TRAP0 8
#define IRQ_TRAP1 9
#define IRQ_TRAP2 10
#define IRQ_TRAP3 11
#define IRQ_EXT0 12
#define IRQ_EXT1 13
#define IRQ_EXT2 14
#define IRQ_EXT3 15
#define IRQ_EXT4 16
#define IRQ_EXT5 17
#define IRQ_WOVI 20
#define IRQ_CMI 21
#define IRQ_ADI 23
#define IRQ_IMIA0 24
#define IRQ_IMIB0 25
#define IRQ_OVI0 26
#define IRQ_IMIA1 28
#define IRQ_IMIB1 29
#define IRQ_OVI1 30
#define IRQ_IMIA2 32
#define IRQ_IMIB2 33
#define IRQ_OVI2 34
#define IRQ_CIMIA0 36
#define IRQ_CIMIB0 37
#define IRQ_CIMIAB1 38
#define IRQ_TOVI01 39
#define IRQ_CIMIA2 40
#define IRQ_CIMIB2 41
#define IRQ_CIMIAB3 42
#define IRQ_TOVI23 43
#define IRQ_DEND0A 44
#define IRQ_DEND0B 45
#define IRQ_DEND1A 46
#define IRQ_DEND1B 47
#define IRQ_ERI0 52
#define IRQ_RXI0 53
#define IRQ_TXI0 54
#define IRQ_TEI0 55
#define IRQ_ERI1 56
#define IRQ_RXI1 57
#define IRQ_TXI1 58
#define IRQ_TEI1 59
#define IRQ_ERI2 60
#define IRQ_RXI2 61
#define IRQ_TXI2 62
#define IRQ_TEI2 63

#define HINOKI_INTERRUPT_LIMIT 64
/* The gaps are reserved vectors. */
#define HINOKI_VALID_INTERRUPT(n)                                                           \
  ((n) >= IRQ_NMI && (n) < HINOKI_INTERRUPT_LIMIT && (n) != 18 && (n) != 19 && (n) != 22 && \
   (n) != 27 && (n) != 31 && (n) != 35 && ((n) < 48 || (n) > 51))

/* For <hinoki/board.h>. */
#define HINOKI_INTERRUPT_PRIORITIES 2
#define HINOKI_DIRECT_PRIORITY 2
#define INHNO_SPARE_TIMER IRQ_IMIA1
#define HINOKI_LED_COUNT 0
#define HINOKI_BUTTON_COUNT 0
#define HINOKI_HAS_GPIO 1
/* PA3 is HINOKI_PIN(0xA, 3). */
#define HINOKI_PIN(port, bit) ((port)*8 + (bit))
#define HINOKI_PIN_LIMIT 96

/* The interrupt priority registers, for IRC. */
#define H8IPRA 0xfee018
#define H8IPRB 0xfee019

#if !defined(_MACRO_ONLY) && !defined(__ASSEMBLER__)
#include <t_stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One bit of an interrupt priority register, and the mask that holds its sources off: IPM_LEVEL1
 * for priority 0, IPM_LEVEL2 for priority 1. */
typedef struct {
  unsigned char* ipr;
  unsigned char bit;
  unsigned char ipm;
} IRC;

/* Sets that priority. Priority 1 then interrupts the handlers of sources given priority 0. */
void define_int_plevel(const IRC* source) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif
#endif
