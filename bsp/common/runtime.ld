/* What sdk/runtime needs gathered. Both pieces come before DATA_SECTION and BSS_SECTION, whose
 * patterns would take their input. */

#include <hinoki/assembly.h>

/* The host tool reads these, though the link may fold a lone task's into the kernel's code. */
#if HINOKI_KERNEL
EXTERN(C_NAME(hinoki_task_configs) C_NAME(hinoki_task_names))
#endif

/* Only the description of the thread-local variables; start-up makes each task's copy. */
#ifdef __arm__
#define THREAD_LOCAL_SECTIONS(region)                                       \
  .tdata : { *(.tdata .tdata.*) } > region                                  \
  .tbss : { *(.tbss .tbss.* .tcommon) } > region                            \
  hinoki_tls_start = SIZEOF(.tdata) != 0 ? ADDR(.tdata) : ADDR(.tbss);      \
  hinoki_tls_data_size = SIZEOF(.tdata);                                    \
  hinoki_tls_size = SIZEOF(.tbss) == 0                                      \
      ? SIZEOF(.tdata)                                                      \
      : ABSOLUTE(ADDR(.tbss)) + SIZEOF(.tbss) - ABSOLUTE(hinoki_tls_start); \
  hinoki_tls_alignment = MAX(1, MAX(ALIGNOF(.tdata), ALIGNOF(.tbss)));
#define GUARD_BYTES 4
#else
#define THREAD_LOCAL_SECTIONS(region) \
  .emutls : ALIGN(4) {                \
    C_NAME(hinoki_emutls_start) = .;  \
    *(.data.__emutls_v.*)             \
    C_NAME(hinoki_emutls_end) = .;    \
  } > region
#define GUARD_BYTES 8
#endif

/* Each static that can be constructed after start-up has a guard variable. Counting those gives
 * enough 12-byte records for all their destructors. */
#define GUARDS_SECTION(region)                                                          \
  .guards (NOLOAD) : ALIGN(4) {                                                         \
    C_NAME(hinoki_guards_start) = .;                                                    \
    *(.bss._ZGV*)                                                                       \
    . = ALIGN(4);                                                                       \
    C_NAME(hinoki_guards_end) = .;                                                      \
    C_NAME(hinoki_destructors_start) = .;                                               \
    . += (C_NAME(hinoki_guards_end) - C_NAME(hinoki_guards_start)) / GUARD_BYTES * 12;  \
    C_NAME(hinoki_destructors_end) = .;                                                 \
  } > region
