// The unwinder's ends: taking its caller's registers, and loading those of a landing pad.
// sdk/runtime/cxx/unwind_table.h has the layout of a frame.
#include <hinoki/assembly.h>

#include "hinoki_settings.h"

#if HINOKI_KERNEL && HINOKI_CXX && HINOKI_EXCEPTIONS

#include "../unwind_symbols.inc"
#include "macros.inc"

#define FRAME_SIZE 44

        // Defines `name` to call `target`, with its caller's frame as a further argument.
        .macro  with_frame name, target, argument
function \name
        // r3 only fills the spare word.
        push    {r3, lr}
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset lr, 4
        .irp    register, r11, r10, r9, r8
        mov     r3, \register
        push    {r3}
        .cfi_adjust_cfa_offset 4
        .endr
        mov     r3, lr
        push    {r3-r7}
        .cfi_adjust_cfa_offset 20
        add     r3, sp, #FRAME_SIZE
        push    {r3}
        .cfi_adjust_cfa_offset 4
        mov     \argument, sp
        bl      \target
        add     sp, #FRAME_SIZE
        .cfi_adjust_cfa_offset -FRAME_SIZE
        pop     {pc}
end \name
        .endm

        with_frame _Unwind_RaiseException, hinoki_raise, r1
        with_frame _Unwind_ForcedUnwind, hinoki_force_unwinding, r3
        with_frame _Unwind_Backtrace, hinoki_trace_frames, r2
        with_frame _Unwind_Resume, hinoki_resume_unwinding, r1

        // C++ resumes by this name.
        .global __cxa_end_cleanup
        .thumb_set __cxa_end_cleanup, _Unwind_Resume

// The frame lies below the new sp, where an interrupt may write, so sp is loaded last.
function hinoki_land
        .cfi_undefined lr
        ldmia   r2!, {r3, r4}
        adds    r4, #1
        mov     lr, r4
        adds    r2, #16
        ldmia   r2!, {r4-r7}
        mov     r8, r4
        mov     r9, r5
        mov     r10, r6
        mov     r11, r7
        subs    r2, #32
        ldmia   r2!, {r4-r7}
        mov     sp, r3
        bx      lr
end hinoki_land

        personality __aeabi_unwind_cpp_pr0
        personality __aeabi_unwind_cpp_pr1
        personality __aeabi_unwind_cpp_pr2

#endif
