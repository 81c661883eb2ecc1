// The vectors are fixed in flash, so the stub has them, and passes on those that are not its own.
#include <hinoki/assembly.h>
#include <sys_defs.h>

#include "../link.h"
#include "registers.h"

#define SIGNAL_INTERRUPT 2
#define SIGNAL_TRAP 5
#define REGISTER(number) @C_NAME(hinoki_gdb_registers) + 4 * (number):24

        .h8300h
        .section .vectors, "a", @progbits
        .long   hinoki_entry
        .set    .Lvector, 1
        .rept   HINOKI_INTERRUPT_LIMIT - 1
        .if     .Lvector == IRQ_TRAP3
        .long   .Lbreakpoint
        .elseif .Lvector == HINOKI_GDB_INTERRUPT || .Lvector == HINOKI_GDB_ERROR_INTERRUPT
        .long   .Lreceived
        .else
        .long   C_NAME(hinoki_gdb_vector_slots) + 4 * .Lvector
        .endif
        .set    .Lvector, .Lvector + 1
        .endr

        .text
        .balign 2
.Lreceived:
        mov.l   er0, REGISTER(0)
        mov.l   #SIGNAL_INTERRUPT, er0
        bra     .Lstop:8
.Lbreakpoint:
        mov.l   er0, REGISTER(0)
        mov.l   #SIGNAL_TRAP, er0
.Lstop:
        .irp    number, 1, 2, 3, 4, 5, 6
        mov.l   er\number, REGISTER(\number)
        .endr
        // The CPU has pushed one word: CCR, then the PC.
        sub.l   er1, er1
        mov.b   @sp, r1l
        mov.l   er1, REGISTER(HINOKI_GDB_CCR)
        pop.l   er1
        and.l   #0xffffff, er1
        mov.l   er1, REGISTER(HINOKI_GDB_PC)
        mov.l   sp, REGISTER(HINOKI_GDB_SP)
        mov.l   #C_NAME(hinoki_system_stack_top), sp
        // The program may be half-way through sending a byte.
        mov.b   @HINOKI_GDB_TRANSMIT_REGISTER:24, r4l
        jsr     @C_NAME(hinoki_gdb_serve)
        mov.b   r4l, @HINOKI_GDB_TRANSMIT_REGISTER:24

        .global C_NAME(hinoki_gdb_resume)
C_NAME(hinoki_gdb_resume):
        mov.l   REGISTER(HINOKI_GDB_SP), sp
        mov.l   REGISTER(HINOKI_GDB_PC), er0
        push.l  er0
        mov.l   REGISTER(HINOKI_GDB_CCR), er0
        mov.b   r0l, @sp
        .irp    number, 0, 1, 2, 3, 4, 5, 6
        mov.l   REGISTER(\number), er\number
        .endr
        rte
