/* The whole layout for a board with one RAM. Its script defines the region aliases CODE and DATA.
 * DATA holds, upwards: .noinit, task stacks, .data, .bss, the heap and the system stack. */

#include "common/data.ld"

SECTIONS {
#include "common/code.ld"

  NOINIT_SECTION(DATA)
  STACKS_SECTION(.stacks, DATA)
  GUARDS_SECTION(DATA)
  DATA_SECTION(.data, hinoki_data, DATA)
  BSS_SECTION(.bss, hinoki_bss, DATA)
  SYSTEM_STACK_SECTION(DATA)

  C_NAME(hinoki_heap_start) = C_NAME(hinoki_bss_end);
  PROVIDE(C_NAME(end) = C_NAME(hinoki_bss_end));
  C_NAME(hinoki_heap_limit) = C_NAME(hinoki_system_stack);
}
