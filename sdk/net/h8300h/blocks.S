/* See copying.h. The count of blocks is not 0. */
#include "blocks.inc"

        .h8300h

        begin_function C_NAME(hinoki_sum_blocks)
        begin_sum
1:      EACH_OFFSET
        mov.l   @er0+, er5
        add_er5
        .endr
        end_summed_block
        dec.w   #1, r1
        bne     1b
        end_sum
        end_function C_NAME(hinoki_sum_blocks)

        begin_function C_NAME(hinoki_copy_blocks)
1:      EACH_OFFSET
        mov.l   @er1+, er3
        mov.l   er3, @(\offset:16, er0)
        .endr
        add.l   #32, er0
        dec.w   #1, r2
        bne     1b
        end_function C_NAME(hinoki_copy_blocks)

        begin_function C_NAME(hinoki_copy_and_sum_blocks)
        begin_sum
1:      EACH_OFFSET
        mov.l   @er1+, er5
        mov.l   er5, @(\offset:16, er0)
        add_er5
        .endr
        end_summed_block
        add.l   #32, er0
        dec.w   #1, r2
        bne     1b
        end_sum
        end_function C_NAME(hinoki_copy_and_sum_blocks)
