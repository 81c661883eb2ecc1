/* What the unwinder keeps of a function's registers. */
#pragma once

/* er4 to er6, in that order. */
#define HINOKI_PRESERVED_REGISTER_COUNT 3
#define HINOKI_RETURN_ADDRESS_BITS 0x00ffffff
