/* What the unwinder keeps of a function's registers. */
#pragma once

/* r8 to r14, in that order. */
#define HINOKI_PRESERVED_REGISTER_COUNT 7
#define HINOKI_RETURN_ADDRESS_BITS 0xffffffff
