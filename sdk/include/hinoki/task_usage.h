// The tasks' names, and how full their stacks have been.
#pragma once

#include <kernel.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct HinokiTaskUsage {
  const char* name;  ///< the ID as the .cfg spells it
  size_t stack_size;
  size_t stack_used;  ///< the most so far; 0 unless the setting stack_check is on
};

/// Describes a task, in any context. Gives E_OK or E_ID. IDs count from 1 without gaps, so a loop
/// can list every task. Its time grows with the unused part of the stack.
ER hinoki_task_usage(ID task, struct HinokiTaskUsage* usage);

#ifdef __cplusplus
}
#endif
