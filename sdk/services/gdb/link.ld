/* The stub's own layout. Its RAM starts with the block that link.h describes. */
#include <hinoki/assembly.h>

#include "gdb/layout.h"

#define LINK_BYTES 0x110
#define STACK_BYTES 0x200

#include "common/entry.ld"

SECTIONS {
  .text HINOKI_GDB_CODE : {
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
  }
  .bss HINOKI_GDB_RAM + LINK_BYTES (NOLOAD) : {
    C_NAME(hinoki_bss_start) = .;
    *(.bss .bss.* COMMON)
    . = ALIGN(4);
    C_NAME(hinoki_bss_end) = .;
    . += STACK_BYTES;
    C_NAME(hinoki_system_stack_top) = .;
  }
  .data : { *(.data .data.*) }
  .hinoki.board 0 (INFO) : { KEEP(*(.hinoki.board)) }
  /DISCARD/ : { *(.eh_frame) }
}

ASSERT(SIZEOF(.data) == 0, "nothing would initialise the stub's data")
ASSERT(C_NAME(hinoki_system_stack_top) <= HINOKI_GDB_RAM + HINOKI_GDB_RAM_SIZE,
       "the stub does not fit its RAM")
