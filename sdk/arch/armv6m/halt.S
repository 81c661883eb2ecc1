#include <t_config.h>

#include "macros.inc"

function hinoki_halt
        cpsid   i
#ifdef HINOKI_HAS_WATCHDOG_CONTROL
        .cfi_undefined lr
        bl      hinoki_board_halting
#endif
1:      wfe                             // An interrupt that is pending but masked would end a wfi.
        b       1b
end hinoki_halt

function hinoki_leave_task_stack
        .cfi_undefined lr
        cpsid   i
        movs    r2, #0                  // CONTROL.SPSEL; a handler is on MSP already
        msr     control, r2
        isb
        movs    r2, r0
        movs    r0, r1
        blx     r2
end hinoki_leave_task_stack
