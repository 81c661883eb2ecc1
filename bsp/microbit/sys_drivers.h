/* BBC micro:bit v1: what the drivers have to work with. Macros only. See sdk/drivers/chip.h. */
#pragma once

#include <sys_defs.h>

#define HINOKI_HAS_ADC 1
#define HINOKI_HAS_DAC 0
/* The supply, which is less on batteries. */
#define HINOKI_ANALOG_MILLIVOLTS 3300

#define HINOKI_HAS_PWM 1
#define HINOKI_PWM_CHANNELS 2

#define HINOKI_HAS_CAPTURE 1
#define HINOKI_CAPTURE_CHANNELS 1
#define HINOKI_CAPTURE_COUNTS_PER_MS 1000
#define HINOKI_CAPTURE_INTERRUPTS(X) X(INHNO_GPIOTE)

#define HINOKI_EDGE_CHANNELS 4
#define HINOKI_EDGE_INTERRUPTS(X) X(INHNO_GPIOTE)

/* The UART's own interrupt serves. */
#define HINOKI_RS485_INTERRUPTS(X)

#define HINOKI_HAS_I2C_CONTROLLER 1
#define HINOKI_HAS_SPI_CONTROLLER 1
#define HINOKI_PIN_LACKS_PULL_UP(pin) 0
