/* What the unwinder keeps of a function's registers. */
#pragma once

/* r4 to r11, in that order. */
#define HINOKI_PRESERVED_REGISTER_COUNT 8
#define HINOKI_RETURN_ADDRESS_BITS 0xffffffff
