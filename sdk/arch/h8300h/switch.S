// Task switching.
#include "macros.inc"

#if HINOKI_KERNEL
#include "options.h"

        .section .bss.hinoki_sjlj_chain, "aw", @nobits
        .balign 4
        .global C_NAME(hinoki_sjlj_chain)
C_NAME(hinoki_sjlj_chain):
        .skip   4

function C_NAME(hinoki_switch)
        push.l  er6
        push.l  er5
        push.l  er4
#if HINOKI_H8_EXCEPTION_CHAIN
        mov.l   @C_NAME(hinoki_sjlj_chain):24, er3
        push.l  er3
#endif
        mov.l   sp, @er0
        mov.l   @er1, sp
.Lrestore:
#if HINOKI_H8_EXCEPTION_CHAIN
        pop.l   er3
        mov.l   er3, @C_NAME(hinoki_sjlj_chain):24
#endif
        pop.l   er4
        pop.l   er5
        pop.l   er6
        rts
end C_NAME(hinoki_switch)

function C_NAME(hinoki_resume)
        mov.l   @er0, sp
        ldc     #HINOKI_H8_LOCK_MASK, ccr
        jmp     @.Lrestore
end C_NAME(hinoki_resume)

function C_NAME(hinoki_task_start)
        mov.b   @UNMASKED_CCR:24, r0l
        ldc     r0l, ccr
        mov.l   er5, er0
        jsr     @er4
        jsr     @C_NAME(ext_tsk)
end C_NAME(hinoki_task_start)
        outermost C_NAME(hinoki_task_start)

function C_NAME(hinoki_call_isolated)
#if HINOKI_H8_EXCEPTION_CHAIN
        mov.l   @C_NAME(hinoki_sjlj_chain):24, er3
        push.l  er3
        sub.l   er3, er3
        mov.l   er3, @C_NAME(hinoki_sjlj_chain):24
        jsr     @er2
        pop.l   er3
        mov.l   er3, @C_NAME(hinoki_sjlj_chain):24
        rts
#else
        jmp     @er2
#endif
end C_NAME(hinoki_call_isolated)

#endif
