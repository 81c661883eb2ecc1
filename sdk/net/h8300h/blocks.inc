/* Loops over blocks of 32 bytes, unrolled because the 8-bit bus leaves no time for more.
 *
 * A sum is kept in er3. The H8/300H adds a carry to bytes only, so r4l counts the carries of a
 * block, and e4 those of all. Moves leave the carry alone. */
#include <hinoki/assembly.h>

        .macro  begin_function name
        .section .text.\name, "ax"
        .balign 2
        .global \name
        .type   \name, @function
\name:
        .endm

        .macro  end_function name
        rts
        .size   \name, . - \name
        .endm

        .macro  begin_sum
        push.l  er4
        push.l  er5
        sub.l   er3, er3
        sub.l   er4, er4
        .endm

        .macro  add_er5
        add.l   er5, er3
        addx    #0, r4l
        .endm

        .macro  end_summed_block
        add.w   r4, e4
        sub.w   r4, r4
        .endm

        /* Leaves the three halves' total in er0. */
        .macro  end_sum
        mov.w   e3, r0
        extu.l  er0
        extu.l  er3
        add.l   er3, er0
        mov.w   e4, r4
        extu.l  er4
        add.l   er4, er0
        pop.l   er5
        pop.l   er4
        .endm

        /* A store with a displacement costs as much as one that steps its register would, and the
         * CPU has none that steps upwards. */
#define EACH_OFFSET .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
