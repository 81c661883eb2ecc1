/* The on-chip RAM is about six times as fast as the DRAM, so it is filled first: with the system
 * stack, then task stacks, then data. The linker offers each input section to every output section
 * that matches it, in order, until one has room. The heap gets the rest of the DRAM. */

/* Once .data has spilled, so does all of .bss, which would take the kernel's variables along. */
#define KERNEL_ZEROS_AS_DATA *(.bss.hinoki_tasks .bss._ZN6hinoki6kernel*)

#include "common/data.ld"
#include "gdb/layout.h"

#define RAM_START HINOKI_MEMORY_RAM_START
#define RAM_BYTES HINOKI_MEMORY_RAM_SIZE

/* Once an input section does not fit, the rest of that output section's move on with it. So each
 * stack is offered one of its own; those of tasks from 32 on share the last. */
#define STACK(id) .stack_##id (NOLOAD) : { *(.bss.hinoki_stack.##id) } > RAM
#define STACKS(a, b, c, d, e, f, g, h) \
  STACK(a) STACK(b) STACK(c) STACK(d) STACK(e) STACK(f) STACK(g) STACK(h)

/* A linker that has no place left for a section gives up without saying how much is missing. So the
 * link that explains a failure gets more room, in each region that nothing spills from. */
#define MORE (HINOKI_MEASURING_OVERFLOW * 0x380000)
#define MORE_RAM (HINOKI_DATA_REGION_RAM || HINOKI_STACK_REGION_RAM ? MORE : 0)
#define DRAM_BYTES \
  (HINOKI_GDB_STUB ? HINOKI_GDB_RAM - HINOKI_MEMORY_DRAM_START : HINOKI_MEMORY_DRAM_SIZE)

MEMORY {
  VECTOR_ALIAS : ORIGIN = 0x1f000000, LENGTH = 256
  FLASH (rx) : ORIGIN = HINOKI_MEMORY_FLASH_START, LENGTH = HINOKI_MEMORY_FLASH_SIZE + MORE
  DRAM (rwx) : ORIGIN = HINOKI_MEMORY_DRAM_START, LENGTH = DRAM_BYTES + 2 * MORE
  RAM (rw) : ORIGIN = RAM_START, LENGTH = RAM_BYTES - SYSTEM_STACK_BYTES + MORE_RAM
  SYSTEM_STACK (rw) : ORIGIN = RAM_START + RAM_BYTES - SYSTEM_STACK_BYTES, LENGTH = SYSTEM_STACK_BYTES
}

#if HINOKI_CODE_REGION_DRAM
REGION_ALIAS("CODE", DRAM)
#else
#define HINOKI_VECTORS_AT_ZERO
REGION_ALIAS("CODE", FLASH)
#endif

SECTIONS {
#include "common/code.ld"

  /* On the chip, because the DRAM is not refreshed during a reset. */
  NOINIT_SECTION(RAM)

#if !HINOKI_STACK_REGION_DRAM
  .stack.overrun (NOLOAD) : ALIGN(8) { . += STACK_OVERRUN_ROOM; } > RAM
  STACKS(idle, 1, 2, 3, 4, 5, 6, 7)
  STACKS(8, 9, 10, 11, 12, 13, 14, 15)
  STACKS(16, 17, 18, 19, 20, 21, 22, 23)
  STACKS(24, 25, 26, 27, 28, 29, 30, 31)
  .stacks (NOLOAD) : { *(.bss.hinoki_stack.*) } > RAM
#endif
  STACKS_SECTION(.dram_stacks, DRAM)

  GUARDS_SECTION(DRAM)
#if HINOKI_DATA_REGION_DRAM
  DATA_SECTION(.data, hinoki_data, DRAM)
  BSS_SECTION(.bss, hinoki_bss, DRAM)
#elif HINOKI_DATA_REGION_RAM
  DATA_SECTION(.data, hinoki_data, RAM)
  BSS_SECTION(.bss, hinoki_bss, RAM)
  /* These only show what does not fit. */
  DATA_SECTION(.dram_data, hinoki_dram_data, DRAM)
  BSS_SECTION(.dram_bss, hinoki_dram_bss, DRAM)
#else
  PLAIN_DATA_SECTION(.chip_data, hinoki_data, RAM)
  PLAIN_BSS_SECTION(.chip_bss, hinoki_bss, RAM)
  /* start.S prepares the rest. A section that the program has named cannot spill, so it goes to the
   * DRAM; until it is listed, the linker puts it behind whatever is called .data or .bss. */
  PLAIN_DATA_SECTION(.data, hinoki_dram_data, DRAM)
  NAMED_DATA(hinoki_dram_data, DRAM)
  PLAIN_BSS_SECTION(.bss, hinoki_dram_bss, DRAM)
  NAMED_BSS(hinoki_dram_bss, DRAM)
#endif

  /* The compiler reaches these by short addresses, which the linker would cut off in silence. */
  .eight (NOLOAD) : { *(.eight) } > DRAM
  .tiny (NOLOAD) : { *(.tiny) } > DRAM

  .heap (NOLOAD) : ALIGN(8) {
    C_NAME(hinoki_heap_start) = .;
    PROVIDE(C_NAME(end) = .);
  } > DRAM
  C_NAME(hinoki_heap_limit) = ORIGIN(DRAM) + LENGTH(DRAM);

  SYSTEM_STACK_SECTION(SYSTEM_STACK)
}

ASSERT(SIZEOF(.eight) == 0, "section .eight has no place here; remove the attribute eightbit_data")
ASSERT(SIZEOF(.tiny) == 0, "section .tiny has no place here; remove the attribute tiny_data")
#if HINOKI_STACK_REGION_RAM
ASSERT(SIZEOF(.dram_stacks) <= STACK_OVERRUN_ROOM,
       "the task stacks do not fit the on-chip RAM; shrink them, or set stack_region to auto")
#endif
#if HINOKI_DATA_REGION_RAM
ASSERT(SIZEOF(.dram_data) + SIZEOF(.dram_bss) == 0,
       "the variables do not fit the on-chip RAM; shrink them, or set data_region to auto")
#endif
