// What the kernel inlines. A build that optimises for size leaves it all to the compiler.
#pragma once

#ifdef __OPTIMIZE_SIZE__
#define HINOKI_ALWAYS_INLINE
// Whether a step serves its common case itself, though the function for the rest can do that too.
#define HINOKI_SHORT_CUTS 0
#else
#define HINOKI_SHORT_CUTS 1
#define HINOKI_ALWAYS_INLINE [[gnu::always_inline]]
#endif

// A step whose common case is a few instructions, and which calls a function for the rest.
#define HINOKI_INLINE HINOKI_ALWAYS_INLINE inline

// A service call that is made of such steps. When the release profile optimises the whole program,
// it goes into its caller, where a literal ID and its table entry fold away.
// Declared inline, it would have no body for other files; GCC warns of leaving that out.
#pragma GCC diagnostic ignored "-Wattributes"
#define HINOKI_FAST_CALL extern "C" HINOKI_ALWAYS_INLINE
