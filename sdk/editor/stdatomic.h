/* For editors of C: Clang cannot read GCC's form of this header, but it can read newlib's. */
#ifndef __clang__
#include_next <stdatomic.h>
#elif !defined(__cplusplus)
#include <stdint.h>
/* It needs the types above. */
#include <../c/stdatomic.h>
#endif
