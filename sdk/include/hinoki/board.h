/* What every board package provides, beside the constants in its sys_defs.h. These calls work in
 * any context, and in an app with no kernel. See docs/services.md. */
#pragma once

#include <stdint.h>
#include <sys_defs.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sets up the interrupt controller and the console's polled output. Start-up calls it with
 * interrupts masked, once .data and .bss are valid and before any constructor. */
void hinoki_board_initialize(void);

/* Polled console output. It translates nothing. */
void hinoki_board_put(char byte);
/* Polled console input: a byte, or -1 if none has arrived. Not for a port that is open. */
int hinoki_board_get(void);
/* Waits until the last byte has left the console's UART. */
void hinoki_board_drain(void);

/* Lets the console finish, and resets the board. Variables in `.noinit` keep their values if the
 * board starts the program again by itself; the MS7727CP01 does that only with autostart. */
__attribute__((noreturn)) void hinoki_board_reset(void);

/* Resets the board unless it is fed in time. Returns the real timeout: the shortest that the
 * hardware has of at least `milliseconds`, or else its longest. The micro:bit's cannot be changed
 * while it runs, so there a second call returns the first one's timeout.
 * It does not cut short a report, a trace dump, the output of a shutdown, a halt, or a stop in the
 * debugger. */
uint32_t hinoki_watchdog_start(uint32_t milliseconds);
/* Starts the timeout afresh. Harmless while no watchdog runs. */
void hinoki_watchdog_feed(void);

/* Lets the interrupt with this DEF_INH number through the controller, at a priority from 1 (lowest)
 * to HINOKI_INTERRUPT_PRIORITIES, or HINOKI_DIRECT_PRIORITY for a VDEF_VEC handler. Its handler is
 * then interrupted by higher priorities only.
 * Returns 0, and does nothing, if the controller has no such source or priority. */
int hinoki_interrupt_enable(unsigned number, unsigned priority);

/* A periodic timer that is left to the application. Its handler goes on INHNO_SPARE_TIMER and must
 * acknowledge. Starting returns 0, and does nothing, unless the period is 1 to 20,000 microseconds
 * and the priority suits hinoki_interrupt_enable. */
int hinoki_spare_timer_start(uint32_t microseconds, unsigned priority);
/* Ends the present request. A handler that does not call this is entered again at once. */
void hinoki_spare_timer_acknowledge(void);
/* Stops the timer, and drops a request that is pending. */
void hinoki_spare_timer_stop(void);

/* Switches an LED, counted from 0. An index of HINOKI_LED_COUNT or more is ignored. */
void hinoki_led_set(unsigned index, int on);
/* Whether a button, counted from 0, is down now. 0 for an index of HINOKI_BUTTON_COUNT or more. */
int hinoki_button_pressed(unsigned index);

#if HINOKI_HAS_GPIO
enum HinokiPinMode { HINOKI_PIN_INPUT, HINOKI_PIN_INPUT_PULL_UP, HINOKI_PIN_OUTPUT };

/* `pin` is a HINOKI_PIN. Returns 0, and does nothing, if the board needs the pin for itself or the
 * pin lacks the mode. Write an output's first level before configuring it. */
int hinoki_gpio_configure(unsigned pin, enum HinokiPinMode mode);
/* Sets the level that the pin has while it is an output. Ignores a pin that the board needs. */
void hinoki_gpio_write(unsigned pin, int high);
/* The pin's level, 0 or 1. 0 for a pin that the board needs. */
int hinoki_gpio_read(unsigned pin);
#endif

#ifdef __cplusplus
}
#endif
