/* Blocks of 32 bytes between memory, at an even address, and the RTL8019AS. The chip's data port
 * fills eight addresses, so the bus turns one long access into four of the port. */
#include "net/h8300h/blocks.inc"

        .h8300h

        /* (to, port, blocks): gives the sum, as hinoki_sum_blocks does. */
        begin_function C_NAME(hinoki_read_port_blocks)
        begin_sum
1:      EACH_OFFSET
        mov.l   @er1, er5
        mov.l   er5, @(\offset:16, er0)
        add_er5
        .endr
        end_summed_block
        add.l   #32, er0
        dec.w   #1, r2
        bne     1b
        end_sum
        end_function C_NAME(hinoki_read_port_blocks)

        /* (port, from, blocks) */
        begin_function C_NAME(hinoki_write_port_blocks)
1:      EACH_OFFSET
        mov.l   @er1+, er3
        mov.l   er3, @er0
        .endr
        dec.w   #1, r2
        bne     1b
        end_function C_NAME(hinoki_write_port_blocks)
