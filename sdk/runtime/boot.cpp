#include <hinoki/board.h>
#include <stdint.h>

#include "context.h"
#include "shutdown.h"
#include "static_storage.h"
#include "task_end.h"
#include "thread_local.h"

namespace hinoki::runtime {

extern "C" [[gnu::weak]] void software_init_hook();

extern "C" [[noreturn]] void hinoki_boot() {
  initialize_memory();
  if (HINOKI_STACK_CHECK) kernel::place_stack_guards();
  hinoki_board_initialize();
  lay_out_thread_locals();
  if (software_init_hook != nullptr) software_init_hook();

  run_constructors();

  run_end_step(EndStep::console_line, system_context, false);
  if (HINOKI_STACK_CHECK) kernel::check_stack_guards();
  kernel_start();
}

}  // namespace hinoki::runtime
