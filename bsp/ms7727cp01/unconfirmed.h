/* MS7727CP01: the values that no document at hand confirms. Correct them here. */
#pragma once

/* The CPU clock, as a multiple of the peripheral clock. Only sil_dly_nse depends on it. */
#define HINOKI_CPU_CLOCK_RATIO 4

/* The bit of STBCR that turns `sleep` into standby, from which the tick could not wake it. */
#define HINOKI_STBCR_STANDBY 0x80

/* The pins that programs may use: a byte for each letter from A to M. Those of the ports up to the
 * one named can be outputs. No document shows what the board wires to any of them. */
#define HINOKI_FREE_PINS \
  { 0, 0, 0xff, 0xff, 0x7f, 0xf8, 0, 0, 0, 0, 0, 0xfc, 0x0e }
#define HINOKI_LAST_OUTPUT_PORT 'E'

/* The pins of PINT8 to PINT15. */
#define HINOKI_PINT8_15_PINS                                                           \
  {                                                                                    \
    HINOKI_PIN('M', 1), HINOKI_PIN('M', 2), HINOKI_PIN('M', 3), HINOKI_PIN('F', 3),    \
        HINOKI_PIN('F', 4), HINOKI_PIN('F', 5), HINOKI_PIN('F', 6), HINOKI_PIN('F', 7) \
  }

/* The converters' full scale, and the pins of the D/A converter. */
#define HINOKI_AVCC_MILLIVOLTS 3300
#define HINOKI_DA0_PIN HINOKI_PIN('L', 7)
#define HINOKI_DA1_PIN HINOKI_PIN('L', 6)

/* The part at the top of the flash that can be written while code runs from the rest. */
#define HINOKI_FLASH_TOP_BANK_SIZE 0x100000
