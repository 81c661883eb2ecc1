// Task switching.
#include "macros.inc"

#if HINOKI_KERNEL
#include "options.h"

function C_NAME(hinoki_switch)
        push.l  er6
        push.l  er5
        push.l  er4
        mov.l   sp, @er0
        mov.l   @er1, sp
.Lrestore:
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

// No exception passes this frame, since it has no unwind table.
function C_NAME(hinoki_call_isolated)
        jsr     @er2
        rts
.Lisolated_end:
end C_NAME(hinoki_call_isolated)
        unwinding C_NAME(hinoki_call_isolated), .Lisolated_end, "", 0x89, 1

#endif
