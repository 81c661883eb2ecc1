/* The reset vector leads here, or a monitor that has loaded the program into the DRAM. */
#include <hinoki/assembly.h>
#include <hinoki_settings.h>

/* Offsets from the bus controller's base. */
#define CONTROL_BASE 0xfee000
#define P1DDR 0x00
#define P2DDR 0x01
#define P5DDR 0x04
#define P8DDR 0x07
#define PBDDR 0x0a
#define SYSCR 0x12
#define DRCRA 0x26
#define DRCRB 0x27
#define RTMCSR 0x28
#define RTCOR 0x2a

#define SYSCR_UE_BIT 3
#define RTMCSR_CLOCK_BY_8 0x10
/* The DRAM needs 2048 refreshes in 32 ms, which is 64,000 a second. */
#define REFRESH_COUNTS (HINOKI_CLOCK_HZ / 8 / 64000)

        .macro  store value, offset
        mov.b   #\value, r0l
        mov.b   r0l, @(\offset:16, er1)
        .endm

        .h8300h
        .section .hinoki.board, ""
        .asciz  HINOKI_BOARD_NAME

        .section .text.hinoki_start, "ax"
        .balign 2
        /* _start is not global, since it is also how C spells `start`. */
        .global hinoki_entry
        .type   _start, @function
hinoki_entry:
_start:
        /* Not even NMI is taken before the first instruction. */
        mov.l   #C_NAME(hinoki_system_stack_top), sp
        ldc     #0xc0, ccr

        /* With UE clear, CCR's UI bit is a second mask, which gives two interrupt priorities. */
        mov.l   #CONTROL_BASE + SYSCR, er1
        bclr    #SYSCR_UE_BIT, @er1

#if !HINOKI_CODE_REGION_DRAM
        mov.l   #CONTROL_BASE, er1
        store   0xff, P1DDR             /* A0-7 */
        store   0xff, P2DDR             /* A8-15 */
        store   0x01, P5DDR             /* A16 */
        store   0x0c, P8DDR             /* CS1 for the LAN chip, CS2 as RAS */
        store   0x10, PBDDR             /* UCAS */
        store   (REFRESH_COUNTS-1), RTCOR
        store   RTMCSR_CLOCK_BY_8, RTMCSR
        store   0x90, DRCRB             /* 10-bit columns, refresh on */
        store   0x28, DRCRA             /* area 2; burst, but RAS goes up, to suit either DRAM type */

        /* The DRAM wakes up after a pause and eight refreshes. At six states a turn, this is 6 ms. */
        mov.l   #HINOKI_CLOCK_HZ / 1000, er0
1:      dec.l   #1, er0
        bne     1b
#endif

        .weak   C_NAME(hardware_init_hook)
        mov.l   #C_NAME(hardware_init_hook), er0
        beq     2f
        jsr     @er0
2:
#if HINOKI_DATA_REGION_AUTO
        /* hinoki_boot prepares only the data that stayed on the chip. */
        mov.l   #C_NAME(hinoki_dram_data_load), er1
        mov.l   #C_NAME(hinoki_dram_data_start), er2
        bra     4f
3:      mov.l   @er1+, er0
        mov.l   er0, @er2
        adds    #4, er2
4:      cmp.l   #C_NAME(hinoki_dram_data_end), er2
        blo     3b

        mov.l   #C_NAME(hinoki_dram_bss_start), er1
        mov.l   #C_NAME(hinoki_dram_bss_end), er2
        sub.l   er0, er0
        bra     6f
5:      mov.l   er0, @-er2
6:      cmp.l   er1, er2
        bhi     5b
#endif
        jsr     @C_NAME(hinoki_boot)
        .size   _start, . - _start
