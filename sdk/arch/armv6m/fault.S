#include "hinoki_settings.h"
#include "macros.inc"

#if HINOKI_KERNEL

// HardFault, a real NMI, and every interrupt that has no handler.
function hinoki_fault_entry
        mov     r0, sp
        mov     r1, lr
        lsls    r1, #29                 // EXC_RETURN bit 2: the frame is on PSP
        bpl     1f
        mrs     r0, psp
1:      push    {r4-r7, lr}
        .cfi_def_cfa_offset 20
        .cfi_offset lr, -4
        mov     r4, r8
        mov     r5, r9
        mov     r6, r10
        mov     r7, r11
        push    {r3-r7}
        .cfi_def_cfa_offset 40
        add     r1, sp, #4
        mrs     r2, ipsr
        bl      hinoki_fault
        add     sp, #20
        .cfi_def_cfa_offset 20
        pop     {r4-r7, pc}
end hinoki_fault_entry

#endif
