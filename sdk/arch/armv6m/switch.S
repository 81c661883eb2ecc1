// Task switching. A task that calls the kernel switches by an ordinary call, with no exception.
#include "hinoki_settings.h"
#include "macros.inc"

#if HINOKI_KERNEL

function hinoki_switch
        push    {r4-r7, lr}
        .cfi_def_cfa_offset 20
        .cfi_offset r4, -20
        .cfi_offset r5, -16
        .cfi_offset r6, -12
        .cfi_offset r7, -8
        .cfi_offset lr, -4
        mov     r4, r8
        mov     r5, r9
        mov     r6, r10
        mov     r7, r11
        push    {r4-r7}
        .cfi_def_cfa_offset 36
        mov     r2, sp
        str     r2, [r0]
        ldr     r2, [r1]
        mov     sp, r2
.Lrestore:
        pop     {r4-r7}
        .cfi_def_cfa_offset 20
        mov     r8, r4
        mov     r9, r5
        mov     r10, r6
        mov     r11, r7
        pop     {r4-r7, pc}
end hinoki_switch

label hinoki_resume
        .cfi_undefined lr
        ldr     r1, =hinoki_system_stack_top
        mov     sp, r1
        ldr     r0, [r0]
        msr     psp, r0
        movs    r0, #2                  // CONTROL.SPSEL
        msr     control, r0
        isb
        b       .Lrestore
end hinoki_resume

function hinoki_task_start
        .cfi_undefined lr
        cpsie   i
        movs    r0, r5
        blx     r4
        bl      ext_tsk
end hinoki_task_start

// Preemption. PendSV returns, masked, through a made-up exception frame to hinoki_preempted, which
// switches as any task would. When the task runs again, the NMI drops its own frame and returns
// through the real one. Only the NMI can be entered masked, so no interrupt can come in between
// and pile a second frame on the first.
function hinoki_pendsv
        cpsid   i
        mrs     r0, psp
        subs    r0, #32
        ldr     r1, =.Lpreempted
        str     r1, [r0, #24]
        ldr     r1, =1 << 24            // xPSR: Thumb
        str     r1, [r0, #28]
        msr     psp, r0
        bx      lr
end hinoki_pendsv

function hinoki_preempted
.Lpreempted:
        // The caller is the exception frame. CFA = sp + 32 + (bit 9 of the saved xPSR) * 4.
        .cfi_signal_frame
        .cfi_return_column 15
        .cfi_escape 0x0f, 11, 0x7d, 28, 0x06, 0x37, 0x25, 0x34, 0x1a, 0x7d, 32, 0x22, 0x96
        .irp    reg, 0, 1, 2, 3
        .cfi_escape 0x10, \reg, 2, 0x7d, 4 * \reg
        .endr
        .cfi_escape 0x10, 12, 2, 0x7d, 16
        .cfi_escape 0x10, 14, 2, 0x7d, 20
        .cfi_escape 0x10, 15, 2, 0x7d, 24
        bl      hinoki_preempt
        ldr     r0, =0xe000ed04         // ICSR
        lsls    r1, r0, #29             // NMIPENDSET is bit 31, and bit 2 of the address is set
        str     r1, [r0]
.Lawaiting_nmi:
        b       .Lawaiting_nmi
end hinoki_preempted

// An NMI that interrupts anything but that loop is a real one, and is reported.
function hinoki_nmi
        mov     r0, lr
        lsls    r0, #29                 // EXC_RETURN bit 2: the frame is on PSP
        bpl     1f
        mrs     r0, psp
        ldr     r1, [r0, #24]
        ldr     r2, =.Lawaiting_nmi
        cmp     r1, r2
        bne     1f
        adds    r0, #32
        msr     psp, r0
        cpsie   i
        bx      lr
1:      ldr     r0, =hinoki_fault_entry
        bx      r0
end hinoki_nmi

function hinoki_call_isolated
        .fnstart
        .cantunwind
        push    {r4, lr}
        .cfi_def_cfa_offset 8
        .cfi_offset r4, -8
        .cfi_offset lr, -4
        blx     r2
        pop     {r4, pc}
        .fnend
end hinoki_call_isolated

#endif
