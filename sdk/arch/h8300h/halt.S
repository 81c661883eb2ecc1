#include <t_config.h>

#include "macros.inc"

function C_NAME(hinoki_halt)
        orc     #0xc0, ccr
#ifdef HINOKI_HAS_WATCHDOG_CONTROL
        jsr     @C_NAME(hinoki_board_halting)
#endif
1:      sleep
        bra     1b:8
end C_NAME(hinoki_halt)

function C_NAME(hinoki_leave_task_stack)
        orc     #0xc0, ccr
        cmp.l   #C_NAME(hinoki_system_stack), sp
        bls     1f:8
        cmp.l   #C_NAME(hinoki_system_stack_top), sp
        bls     2f:8
1:      mov.l   #C_NAME(hinoki_system_stack_top), sp
2:      mov.l   er0, er2
        mov.l   er1, er0
        jsr     @er2
end C_NAME(hinoki_leave_task_stack)
        outermost C_NAME(hinoki_leave_task_stack)
