/* The vector and handler tables. kernel_cfg.c includes this after it has listed the handlers. */
#pragma once

#include "arch/traced_handlers.h"
#include "options.h"

#pragma GCC diagnostic ignored "-Woverride-init"

void hinoki_reset(void) __asm__("hinoki_entry");
void hinoki_unexpected_interrupt(void);
extern const char hinoki_interrupt_stubs[];

#ifdef __H8300H__
#define HINOKI_RETURNS_FROM_INTERRUPT __attribute__((interrupt_handler))
#else
#define HINOKI_RETURNS_FROM_INTERRUPT
#endif

#define HINOKI_DEFINE_DIRECT_ENTRY(index, vector, handler) \
  HINOKI_RETURNS_FROM_INTERRUPT static void hinoki_direct_entry_##index(void) { handler(); }
#define HINOKI_DIRECT_VECTOR(index, vector, handler) [vector] = hinoki_direct_entry_##index,
#define HINOKI_HANDLER_SLOT(index, vector, handler) [vector] = HINOKI_HANDLER(index, handler),

HINOKI_DIRECT_INTERRUPTS(HINOKI_DEFINE_DIRECT_ENTRY)

#define HINOKI_STUB(vector) (void (*)(void))(hinoki_interrupt_stubs + (vector)*HINOKI_H8_STUB_SIZE)
#define HINOKI_4_STUBS(first) \
  HINOKI_STUB(first), HINOKI_STUB((first) + 1), HINOKI_STUB((first) + 2), HINOKI_STUB((first) + 3)
#define HINOKI_16_STUBS(first)                                                     \
  HINOKI_4_STUBS(first), HINOKI_4_STUBS((first) + 4), HINOKI_4_STUBS((first) + 8), \
      HINOKI_4_STUBS((first) + 12)

/* clang-format off */
__attribute__((used, section(".vectors")))
void (*const hinoki_vectors[HINOKI_INTERRUPT_LIMIT])(void) = {
    HINOKI_16_STUBS(0), HINOKI_16_STUBS(16), HINOKI_16_STUBS(32), HINOKI_16_STUBS(48),
    [0] = hinoki_reset,
    HINOKI_DIRECT_INTERRUPTS(HINOKI_DIRECT_VECTOR)
};

__attribute__((used)) void (*const hinoki_handlers[HINOKI_INTERRUPT_LIMIT])(void) = {
    [0 ... HINOKI_INTERRUPT_LIMIT - 1] = hinoki_unexpected_interrupt,
    HINOKI_INTERRUPTS(HINOKI_HANDLER_SLOT)
};

__attribute__((used)) IPM hinoki_handler_masks[HINOKI_INTERRUPT_LIMIT] = {
    [0 ... HINOKI_INTERRUPT_LIMIT - 1] = HINOKI_H8_LOCK_MASK,
};
/* clang-format on */
