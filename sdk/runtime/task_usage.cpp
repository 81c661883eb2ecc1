#include <hinoki/task_usage.h>

#include "context.h"
#include "kernel/stack_check.h"
#include "kernel/tables.h"

ER hinoki_task_usage(ID task, HinokiTaskUsage* usage) {
  if (!hinoki::kernel::is_task_id(task)) return E_ID;
  const HinokiTaskConfig& config = *hinoki_task_configs[task - 1];
  const auto* word = reinterpret_cast<const uint32_t*>(config.stack);
  const auto* const top = reinterpret_cast<const uint32_t*>(config.stack_top);
  while (HINOKI_STACK_CHECK && word != top && *word == hinoki::kernel::stack_fill) ++word;
  *usage = {hinoki_task_names[task - 1], static_cast<size_t>(config.stack_top - config.stack),
            HINOKI_STACK_CHECK ? (top - word) * sizeof *word : 0};
  return E_OK;
}
