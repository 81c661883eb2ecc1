/* BBC micro:bit v1: what applications and the Cortex-M0 port know about the board. Macros only. */
#pragma once

#define MICROBIT

/* Numbers for DEF_INH, which are exception numbers: 16 + IRQ. */
#define INHNO_POWER_CLOCK 16
#define INHNO_RADIO 17
#define INHNO_UART0 18
#define INHNO_SPI0_TWI0 19
#define INHNO_SPI1_TWI1 20
#define INHNO_GPIOTE 22
#define INHNO_ADC 23
#define INHNO_TIMER0 24
#define INHNO_TIMER1 25
#define INHNO_TIMER2 26
#define INHNO_RTC0 27
#define INHNO_TEMP 28
#define INHNO_RNG 29
#define INHNO_ECB 30
#define INHNO_CCM_AAR 31
#define INHNO_WDT 32
#define INHNO_RTC1 33
#define INHNO_QDEC 34
#define INHNO_LPCOMP 35
#define INHNO_SWI0 36
#define INHNO_SWI1 37
#define INHNO_SWI2 38
#define INHNO_SWI3 39
#define INHNO_SWI4 40
#define INHNO_SWI5 41

#define HINOKI_INTERRUPT_LIMIT 48
/* IRQs with no device can still be raised by software. 15 is SysTick, which only QEMU has: on the
 * nRF51 nothing can raise it. */
#define HINOKI_VALID_INTERRUPT(number) ((number) >= 15 && (number) < HINOKI_INTERRUPT_LIMIT)

/* For <hinoki/board.h>. */
#define HINOKI_INTERRUPT_PRIORITIES 4
#define HINOKI_DIRECT_PRIORITY 4
#define INHNO_SPARE_TIMER INHNO_TIMER1
#define HINOKI_LED_COUNT 3
#define HINOKI_BUTTON_COUNT 2
#define HINOKI_HAS_GPIO 1
/* P0.03 is HINOKI_PIN(0, 3). */
#define HINOKI_PIN(port, bit) ((port)*32 + (bit))
#define HINOKI_PIN_LIMIT 32
