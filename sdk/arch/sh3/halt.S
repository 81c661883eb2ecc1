#include <t_config.h>

#include "macros.inc"

function C_NAME(hinoki_halt)
        mov.l   2f, r0
        ldc     r0, sr
#ifdef HINOKI_HAS_WATCHDOG_CONTROL
        .cfi_undefined 17
        mov.l   3f, r0
        jsr     @r0
        nop
#endif
1:      sleep
        bra     1b
        nop
        .balign 4
2:      .long   HINOKI_SR(15)
#ifdef HINOKI_HAS_WATCHDOG_CONTROL
3:      .long   C_NAME(hinoki_board_halting)
#endif
end C_NAME(hinoki_halt)

function C_NAME(hinoki_leave_task_stack)
        .cfi_undefined 17
        mov.l   2f, r0
        ldc     r0, sr
        mov.l   3f, r1
        mov.l   4f, r2
        cmp/hi  r1, r15
        bf      1f
        cmp/hi  r2, r15
        bf      5f
1:      mov     r2, r15
5:      mov     r4, r0
        jsr     @r0
        mov     r5, r4
        .balign 4
2:      .long   HINOKI_SR(15)
3:      .long   C_NAME(hinoki_system_stack)
4:      .long   C_NAME(hinoki_system_stack_top)
end C_NAME(hinoki_leave_task_stack)
