/* MS7727CP01: what the drivers have to work with. Macros only. See sdk/drivers/chip.h. */
#pragma once

#include <sys_defs.h>

#include "unconfirmed.h"

#define HINOKI_HAS_ADC 1
#define HINOKI_HAS_DAC 1
#define HINOKI_ANALOG_MILLIVOLTS HINOKI_AVCC_MILLIVOLTS

/* The SH7727's timers have no pins. */
#define HINOKI_HAS_PWM 0
#define HINOKI_HAS_CAPTURE 0
#define HINOKI_CAPTURE_INTERRUPTS(X)

#define HINOKI_EDGE_CHANNELS 8
#define HINOKI_EDGE_INTERRUPTS(X) X(INHNO_PINT8_15)

#define HINOKI_RS485_INTERRUPTS(X) X(INHNO_TMU2)

#define HINOKI_HAS_I2C_CONTROLLER 0
#define HINOKI_HAS_SPI_CONTROLLER 0
#define HINOKI_PIN_LACKS_PULL_UP(pin) 0
