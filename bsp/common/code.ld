/* Everything that is only read, for the region alias CODE. Include it inside SECTIONS. */

#include "common/entry.ld"

/* The linker leaves the debug information of discarded functions at address 0. GDB ignores it there
 * only if no section is at 0 too, and otherwise shows those functions in place of the live ones. So
 * a table that is loaded at 0 is given another address, by which no code refers to it. */
#ifdef HINOKI_VECTORS_AT_ZERO
.vectors : { KEEP(*(.vectors)) } > VECTOR_ALIAS AT > CODE
#endif

.text : {
  KEEP(*(.vectors))
  KEEP(*(.text.hinoki_start))
  *(.text .text.* .gnu.linkonce.t.*)
} > CODE

/* On SH and H8, crti.o opens these two functions, and its GCC decides whether their C names have a
 * leading underscore. Both spellings resolve, unless the application has taken one for itself. */
.init : {
  PROVIDE(C_NAME(_init) = .);
  PROVIDE(C_NAME(init) = .);
  KEEP(*(SORT_NONE(.init)))
} > CODE
.fini : {
  PROVIDE(C_NAME(_fini) = .);
  PROVIDE(C_NAME(fini) = .);
  KEEP(*(SORT_NONE(.fini)))
} > CODE

.rodata : { *(.rodata .rodata.* .gnu.linkonce.r.*) } > CODE

#include "hinoki_fragments.ld"

/* Kept apart from .init_array, where the stock scripts put them and nothing would run them.
 * crtbegin.o and crtend.o hold the two ends of each list. */
.ctors : ALIGN(4) {
  KEEP(*crtbegin.o(.ctors))
  KEEP(*(EXCLUDE_FILE(*crtend.o) .ctors))
  KEEP(*(SORT(.ctors.*)))
  KEEP(*crtend.o(.ctors))
} > CODE
.dtors : ALIGN(4) {
  KEEP(*crtbegin.o(.dtors))
  KEEP(*(EXCLUDE_FILE(*crtend.o) .dtors))
  KEEP(*(SORT(.dtors.*)))
  KEEP(*crtend.o(.dtors))
} > CODE

/* All that crtbegin.o puts in these is registering frames, which no unwinder of ours needs. */
.init_array : ALIGN(4) {
  C_NAME(hinoki_lay_out_start) = .;
  *(.hinoki.lay_out)
  C_NAME(__preinit_array_start) = .;
  KEEP(*(.preinit_array))
  C_NAME(__preinit_array_end) = .;
  C_NAME(__init_array_start) = .;
  KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
  KEEP(*(EXCLUDE_FILE(*crtbegin.o) .init_array))
  C_NAME(__init_array_end) = .;
} > CODE
.fini_array : ALIGN(4) {
  C_NAME(__fini_array_start) = .;
  KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
  KEEP(*(EXCLUDE_FILE(*crtbegin.o) .fini_array))
  C_NAME(__fini_array_end) = .;
} > CODE

/* The compiler's exception tables are for the host, and are not loaded. After the link, the build
 * makes one compact table of them for the unwinder. No handlers may lie at 0, which means none.
 * GDB adds .eh_frame's signed offsets in 64 bits, so it finds only code that is within 2 GiB of it. */
.eh_frame ADDR(.text) (INFO) : { KEEP(*(.eh_frame)) }
.gcc_except_table 4 (INFO) : { *(.gcc_except_table .gcc_except_table.*) }
#ifdef __arm__
.ARM.extab 0 (INFO) : { *(.ARM.extab .ARM.extab.*) }
.ARM.exidx 0 (INFO) : { *(.ARM.exidx .ARM.exidx.*) }
#define UNWIND_TABLE_ESTIMATE \
  (SIZEOF(.ARM.exidx) + SIZEOF(.ARM.extab) * 9 / 8 + SIZEOF(.text) / 64 + 128)
#else
#define UNWIND_TABLE_ESTIMATE \
  (SIZEOF(.eh_frame) / 6 + SIZEOF(.gcc_except_table) + SIZEOF(.text) / 32 + 128)
#endif

/* If the estimate will not do, the build links again with the exact room in this section. */
.hinoki.unwind : ALIGN(4) {
  *(.hinoki.unwind)
  . += . != 0 && !DEFINED(hinoki_unwind_room) ? UNWIND_TABLE_ESTIMATE & ~3 : 0;
} > CODE

THREAD_LOCAL_SECTIONS(CODE)

/* For a board's script from the last release, which gives the heap's start only this name. */
PROVIDE(C_NAME(hinoki_heap_start) = C_NAME(end));

.hinoki.board 0 (INFO) : { KEEP(*(.hinoki.board)) }
