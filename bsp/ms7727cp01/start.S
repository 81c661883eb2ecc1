/* T-Monitor jumps here, having set up the clocks, the bus and the SDRAM. */
#include <hinoki/assembly.h>
#include <hinoki_settings.h>

#define SR_PRIVILEGED_AND_MASKED 0x400000f0
#define CCR 0xffffffec
#define CCR_INVALIDATE 8
#define CCR_ENABLE_WRITE_THROUGH 3
#define UNCACHED_FROM_CACHED 0x20000000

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

        /* The cache may be changed only by code that is not fetched through it. */
        mov.l   .Luncached, r0
        jmp     @r0
         nop
.Lreset_cache:
        mov     #CCR - 0x100000000, r1
        mov     #CCR_INVALIDATE, r0
        mov.l   r0, @r1
        mov     #CCR_ENABLE_WRITE_THROUGH, r0
        mov.l   r0, @r1
        mov.l   .Lcached, r0
        nop
        nop
        jmp     @r0
         nop

        .balign 4
.Lstatus:
        .long   SR_PRIVILEGED_AND_MASKED
.Luncached:
        .long   .Lreset_cache + UNCACHED_FROM_CACHED
.Lcached:
        .long   .Lcache_ready

.Lcache_ready:
#include "common/sh_start.inc"
        .size   _start, . - _start
