// The unwinder's ends: taking its caller's registers, and loading those of a landing pad.
// sdk/runtime/cxx/unwind_table.h has the layout of a frame.
#include <hinoki/assembly.h>

#include "hinoki_settings.h"

#if HINOKI_KERNEL && HINOKI_CXX && HINOKI_EXCEPTIONS

#include "../unwind_symbols.inc"
#include "macros.inc"

#define FRAME_SIZE 24

        // Defines `name` to call `target`, with its caller's frame as a further argument. There is
        // no register for a fourth one.
        .macro  with_frame name, target, argument, pushed=0
function \name
        subs    #4, sp
        push.l  er6
        push.l  er5
        push.l  er4
        mov.l   @(16, sp), er3
        push.l  er3
        mov.l   sp, er3
        add.l   #FRAME_SIZE, er3
        push.l  er3
        mov.l   sp, \argument
        .if     \pushed
        push.l  \argument
        .endif
.Lcall\@:
        jsr     @\target
.Lreturned\@:
        add.l   #FRAME_SIZE + \pushed, sp
        rts
end \name
        unwinding .Lcall\@, .Lreturned\@, "", 0x0e, FRAME_SIZE+4+\pushed, 0x89, 1
        .endm

        with_frame C_NAME(_Unwind_RaiseException), C_NAME(hinoki_raise), er1
        with_frame C_NAME(_Unwind_ForcedUnwind), C_NAME(hinoki_force_unwinding), er3, 4
        with_frame C_NAME(_Unwind_Backtrace), C_NAME(hinoki_trace_frames), er2
        with_frame C_NAME(_Unwind_Resume), C_NAME(hinoki_resume_unwinding), er1

// The frame lies below the new sp, where an interrupt may write, so sp is loaded last.
function C_NAME(hinoki_land)
        mov.l   @(8, er2), er4
        mov.l   @(12, er2), er5
        mov.l   @(16, er2), er6
        mov.l   @(4, er2), er3
        mov.l   @er2, sp
        jmp     @er3
end C_NAME(hinoki_land)
        outermost C_NAME(hinoki_land)

#endif
