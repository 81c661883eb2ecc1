// How full the heap is.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// In bytes. `used` and `free` include the blocks' headers.
struct HinokiHeapUsage {
  size_t used;
  size_t free;
  size_t largest_free;  // the most that one malloc can have
};

/// Measures the heap. For tasks, start-up and shutdown; in a handler it gives a report. It visits
/// every hole in the heap with dispatch disabled, so its time grows with their number.
struct HinokiHeapUsage hinoki_heap_usage(void);

#ifdef __cplusplus
}
#endif
