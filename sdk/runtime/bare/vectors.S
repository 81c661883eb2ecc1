// With interrupts masked, only reset, NMI and faults can arrive.
#include <hinoki/assembly.h>

        .section .vectors, "ax"
        .balign 4

#if defined(__arm__)
        .word   hinoki_system_stack_top, _start, hinoki_bare_fault, hinoki_bare_fault

#elif defined(__H8300H__)
        .long   hinoki_entry
        .rept   63
        .long   C_NAME(hinoki_bare_fault)
        .endr

#elif defined(__sh__)
.Lbase:
        .global C_NAME(hinoki_install_vectors)
C_NAME(hinoki_install_vectors):
        mov.l   1f, r0
        ldc     r0, vbr
        rts
        nop
1:      .long   .Lbase

        .irp    offset, 0x100, 0x400, 0x600
        .org    \offset
        mov.l   1f, r15
        mov.l   2f, r0
        jmp     @r0
        nop
1:      .long   C_NAME(hinoki_system_stack_top)
2:      .long   C_NAME(hinoki_bare_fault)
        .endr

#else
#error "this CPU needs its vectors here"
#endif
