// The unwinder's ends: taking its caller's registers, and loading those of a landing pad.
// sdk/runtime/cxx/unwind_table.h has the layout of a frame.
#include <hinoki/assembly.h>

#include "hinoki_settings.h"

#if HINOKI_KERNEL && HINOKI_CXX && HINOKI_EXCEPTIONS

#include "../unwind_symbols.inc"
#include "macros.inc"

#define FRAME_SIZE 40

        // Defines `name` to call `target`, with its caller's frame as a further argument.
        .macro  with_frame name, target, argument
function \name
        mov     r15, r1
        sts.l   pr, @-r15
        .cfi_adjust_cfa_offset 4
        .cfi_rel_offset 17, 0
        // r0 only fills the spare word.
        .irp    register, r0, r14, r13, r12, r11, r10, r9, r8
        mov.l   \register, @-r15
        .cfi_adjust_cfa_offset 4
        .endr
        mov.l   1f, r0
        sts.l   pr, @-r15
        .cfi_adjust_cfa_offset 4
        mov.l   r1, @-r15
        .cfi_adjust_cfa_offset 4
        jsr     @r0
        mov     r15, \argument
        add     #FRAME_SIZE, r15
        .cfi_adjust_cfa_offset -FRAME_SIZE
        lds.l   @r15+, pr
        .cfi_adjust_cfa_offset -4
        .cfi_restore 17
        rts
        nop
        .balign 4
1:      .long   \target
end \name
        .endm

        with_frame C_NAME(_Unwind_RaiseException), C_NAME(hinoki_raise), r5
        with_frame C_NAME(_Unwind_ForcedUnwind), C_NAME(hinoki_force_unwinding), r7
        with_frame C_NAME(_Unwind_Backtrace), C_NAME(hinoki_trace_frames), r6
        with_frame C_NAME(_Unwind_Resume), C_NAME(hinoki_resume_unwinding), r5

// The frame lies below the new r15, where an interrupt may write, so r15 is loaded last.
function C_NAME(hinoki_land)
        .cfi_undefined 17
        .irp    register, r0, r1, r8, r9, r10, r11, r12, r13, r14
        mov.l   @r6+, \register
        .endr
        jmp     @r1
        mov     r0, r15
end C_NAME(hinoki_land)

#endif
