/* AKI-H8/3069F: what the drivers have to work with. Macros only. See sdk/drivers/chip.h. */
#pragma once

#include <hinoki_settings.h>
#include <sys_defs.h>

#define HINOKI_HAS_ADC 1
#define HINOKI_HAS_DAC 1
#define HINOKI_ANALOG_MILLIVOLTS 5000

#define HINOKI_HAS_PWM 1
#define HINOKI_PWM_CHANNELS 2

#define HINOKI_HAS_CAPTURE 1
#define HINOKI_CAPTURE_CHANNELS 2
#define HINOKI_CAPTURE_COUNTS_PER_MS (HINOKI_CLOCK_HZ / 8000)
#define HINOKI_CAPTURE_INTERRUPTS(X) X(IRQ_IMIB1) X(IRQ_OVI1) X(IRQ_IMIB2) X(IRQ_OVI2)

#define HINOKI_EDGE_CHANNELS 5
#define HINOKI_EDGE_INTERRUPTS(X) X(IRQ_EXT0) X(IRQ_EXT1) X(IRQ_EXT4) X(IRQ_CIMIAB1) X(IRQ_CIMIAB3)

#define HINOKI_RS485_INTERRUPTS(X) X(IRQ_TEI0) X(IRQ_TEI1) X(IRQ_TEI2)

#define HINOKI_HAS_I2C_CONTROLLER 0
#define HINOKI_HAS_SPI_CONTROLLER 1
/* The EEPROM's clock line has no resistor, so it is driven both ways. */
#define HINOKI_PIN_LACKS_PULL_UP(pin) ((pin) == HINOKI_PIN(6, 1))
