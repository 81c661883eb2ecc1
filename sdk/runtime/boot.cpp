#include <hinoki/board.h>
#include <stdint.h>

#include "context.h"
#include "shutdown.h"
#include "static_storage.h"
#include "task_end.h"

namespace hinoki::runtime {

// Sets memory aside for thread-local variables, if the program has any.
extern "C" const Constructor hinoki_lay_out_start[];
extern "C" [[gnu::weak]] void software_init_hook();

extern "C" [[noreturn]] void hinoki_boot() {
  initialize_memory();
  if (HINOKI_STACK_CHECK) kernel::place_stack_guards();
  hinoki_board_initialize();
  run_each(hinoki_lay_out_start, __preinit_array_start);
  if (software_init_hook != nullptr) software_init_hook();

  run_constructors();

  run_end_step(EndStep::console_line, system_context, false);
  if (HINOKI_STACK_CHECK) kernel::check_stack_guards();
  kernel_start();
}

}  // namespace hinoki::runtime
