/* For editors: Clang cannot read GCC's form of this header, but it can read newlib's. */
#if defined(__clang__) && !defined(__cplusplus)
#include <stdint.h>

#include <../c/stdatomic.h>
#else
#include_next <stdatomic.h>
#endif
