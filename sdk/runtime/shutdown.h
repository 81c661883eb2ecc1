#pragma once

#include <stddef.h>

namespace hinoki::runtime {

// What shutdown needs of features that a program may not link. Each sets its own when first used.
struct ShutdownHooks {
  void (*abandon_heap)();
  void* (*allocate)(size_t);
  // Shutdown's output continues the line that `context` had begun.
  void (*take_over_line)(unsigned context);
  void (*flush_streams)();
};

extern ShutdownHooks shutdown_hooks;

// Runs one atexit function or static destructor. Returns false if none is left.
bool run_next_exit_function();

using Procedure = void (*)();

}  // namespace hinoki::runtime
