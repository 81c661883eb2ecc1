// Task switching. MACH and MACL need no saving here: calls do not preserve them.
#include "macros.inc"

#if HINOKI_KERNEL

function C_NAME(hinoki_switch)
        sts.l   pr, @-r15
        .cfi_adjust_cfa_offset 4
        .cfi_offset 17, -4
        .irp    reg, r14, r13, r12, r11, r10, r9, r8
        mov.l   \reg, @-r15
        .cfi_adjust_cfa_offset 4
        .endr
        stc.l   gbr, @-r15
        .cfi_adjust_cfa_offset 4
        mov.l   r15, @r4
.Lrestore:
        mov.l   @r5, r15
        ldc.l   @r15+, gbr
        .cfi_adjust_cfa_offset -4
        .irp    reg, r8, r9, r10, r11, r12, r13, r14
        mov.l   @r15+, \reg
        .cfi_adjust_cfa_offset -4
        .endr
        lds.l   @r15+, pr
        .cfi_adjust_cfa_offset -4
        .cfi_restore 17
        rts
        nop
end C_NAME(hinoki_switch)

label C_NAME(hinoki_resume)
        .cfi_undefined 17
        // Leaves the system stack before it lets direct handlers in again.
        mov.l   @r4, r15
        mov.l   1f, r0
        ldc     r0, sr
        bra     .Lrestore
        mov     r4, r5
        .balign 4
1:      .long   HINOKI_SR_LOCKED
end C_NAME(hinoki_resume)

function C_NAME(hinoki_task_start)
        .cfi_undefined 17
        mov.l   1f, r0
        mov.l   @(UNMASKED_SR, r0), r0
        ldc     r0, sr
        jsr     @r8
        mov     r9, r4
        mov.l   2f, r0
        jsr     @r0
        nop
        .balign 4
1:      .long   C_NAME(hinoki_kernel)
2:      .long   C_NAME(ext_tsk)
end C_NAME(hinoki_task_start)

function C_NAME(hinoki_call_isolated)
        sts.l   pr, @-r15
        .cfi_adjust_cfa_offset 4
        .cfi_offset 17, -4
        jsr     @r6
        nop
        lds.l   @r15+, pr
        .cfi_adjust_cfa_offset -4
        .cfi_restore 17
        rts
        nop
end C_NAME(hinoki_call_isolated)

#endif
