// What each port's unwind.S defines alike.

// The linker script adds room to this, unless nothing uses it. The build then fills it.
        .section .hinoki.unwind, "a", %progbits
        .balign 4
        .global C_NAME(hinoki_unwind_table)
C_NAME(hinoki_unwind_table):
        .skip   8

// The compiler's tables name a personality routine, by whose address the build tells C from C++.
// None is ever called, and defining them keeps libgcc's and libstdc++'s out.
        .macro  personality name
        .section .rodata.\name, "a", %progbits
        .global \name
\name:  .byte   0
        .endm

        personality C_NAME(__gxx_personality_v0)
        personality C_NAME(__gcc_personality_v0)
