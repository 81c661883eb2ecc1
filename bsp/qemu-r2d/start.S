/* QEMU's SDRAM needs no set-up, and it has no cache. */
#include <hinoki/assembly.h>
#include <hinoki_settings.h>

#define SR_PRIVILEGED_AND_MASKED 0x400000f0

        .section .hinoki.board, ""
        .asciz  HINOKI_BOARD_NAME

        .section .text.hinoki_start, "ax"
        .balign 4
        /* _start is not global, since it is also how C spells `start`. */
        .global hinoki_entry
        .type   _start, @function
hinoki_entry:
_start:
        mov.l   .Lstatus, r0
        ldc     r0, sr
#include "common/sh_start.inc"
.Lstatus:
        .long   SR_PRIVILEGED_AND_MASKED
        .size   _start, . - _start
