/* Pieces for the writable memory of a board's script. */

#include <hinoki/assembly.h>

#include "common/runtime.ld"
#include "hinoki_sections.ld"

/* The check that finds an overflow comes after it, so the lowest stack gets room to overrun. */
#define STACK_OVERRUN_ROOM (HINOKI_STACK_CHECK * HINOKI_KERNEL * 192)

#define NOINIT_SECTION(region) \
  .noinit (NOLOAD) : ALIGN(4) { *(.noinit .noinit.*) } > region

/* These must come before any BSS_SECTION, whose pattern would take the stacks too. */
#define STACKS_SECTION(name, region) \
  name (NOLOAD) : ALIGN(8) { . += STACK_OVERRUN_ROOM; *(.bss.hinoki_stack.*) } > region

/* The SDK's own variables come first, so that they are the last to be pushed into slower memory. */
#ifndef KERNEL_ZEROS_AS_DATA
#define KERNEL_ZEROS_AS_DATA
#endif
#define DATA_INPUTS                         \
  *(.data.hinoki_* .data._ZN6hinoki*)       \
  KERNEL_ZEROS_AS_DATA                      \
  *(.data .data.* .gnu.linkonce.d.* .tm_clone_table .got .got.plt)
#define BSS_INPUTS                          \
  *(.bss.hinoki_* .bss._ZN6hinoki6kernel*)  \
  *(.bss .bss.* .gnu.linkonce.b.* COMMON)

/* The build lists in hinoki_sections.ld the sections that the program has named and no script has
 * placed. They follow .data or .bss, and move the end of what start-up copies or clears. A .data
 * with no content would not take its place in CODE, and so they would not follow its copy there. */
#ifdef HINOKI_NAMED_DATA
#define NEVER_EMPTY LONG(0)
#define COPIED_SECTION(name, region) name : ALIGN_WITH_INPUT { *(name) } > region AT > CODE
#define NAMED_DATA(prefix, region)                             \
  HINOKI_NAMED_DATA(COPIED_SECTION, region)                    \
  .named_data_end (NOLOAD) : {                                 \
    . = ALIGN(4);                                              \
    C_NAME(prefix##_end) = .;                                  \
  } > region AT > region
#else
#define NEVER_EMPTY
#define NAMED_DATA(prefix, region)
#endif

#ifdef HINOKI_NAMED_BSS
#define CLEARED_SECTION(name, region) name (NOLOAD) : { *(name) } > region AT > region
#define NAMED_BSS(prefix, region)                              \
  HINOKI_NAMED_BSS(CLEARED_SECTION, region)                    \
  .named_bss_end (NOLOAD) : {                                  \
    . = ALIGN(8);                                              \
    C_NAME(prefix##_end) = .;                                  \
  } > region AT > region
#else
#define NAMED_BSS(prefix, region)
#endif

#define PLAIN_DATA_SECTION(name, prefix, region)               \
  name : ALIGN(8) {                                            \
    C_NAME(prefix##_start) = .;                                \
    DATA_INPUTS                                                \
    . = ALIGN(4);                                              \
    NEVER_EMPTY                                                \
    C_NAME(prefix##_end) = .;                                  \
  } > region AT > CODE                                         \
  C_NAME(prefix##_load) = LOADADDR(name);

#define PLAIN_BSS_SECTION(name, prefix, region)                \
  name (NOLOAD) : ALIGN(8) {                                   \
    C_NAME(prefix##_start) = .;                                \
    BSS_INPUTS                                                 \
    . = ALIGN(8);                                              \
    C_NAME(prefix##_end) = .;                                  \
  } > region AT > region

/* A script may use these several times. The named sections go with hinoki_data and hinoki_bss:
 * only for those does the pasted word expand, and take the second place from HINOKI_NOTHING. */
#define DATA_SECTION(name, prefix, region) \
  PLAIN_DATA_SECTION(name, prefix, region) \
  HINOKI_SECOND(NAMED_WITH_##prefix, HINOKI_NOTHING, ~)(prefix, region)
#define BSS_SECTION(name, prefix, region) \
  PLAIN_BSS_SECTION(name, prefix, region) \
  HINOKI_SECOND(NAMED_WITH_##prefix, HINOKI_NOTHING, ~)(prefix, region)
#define NAMED_WITH_hinoki_data ~, NAMED_DATA
#define NAMED_WITH_hinoki_bss ~, NAMED_BSS
#define HINOKI_SECOND(...) HINOKI_SECOND_EXPANDED(__VA_ARGS__)
#define HINOKI_SECOND_EXPANDED(first, second, ...) second
#define HINOKI_NOTHING(prefix, region)

/* At the top of `region`, where an overflow meets free memory first. */
#define SYSTEM_STACK_SECTION(region)                                                    \
  .system_stack ORIGIN(region) + LENGTH(region) - SYSTEM_STACK_BYTES (NOLOAD) : {       \
    C_NAME(hinoki_system_stack) = .;                                                    \
    . += SYSTEM_STACK_BYTES;                                                            \
    C_NAME(hinoki_system_stack_top) = .;                                                \
  }
#define SYSTEM_STACK_BYTES ((HINOKI_SYSTEM_STACK_SIZE + 7) & ~7)
