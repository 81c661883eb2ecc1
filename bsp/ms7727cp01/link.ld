/* Initial data has a copy beside the code even in SDRAM, so that a loaded program can be started
 * again. */
#include "common/storage.ld"
#include "gdb/layout.h"
#include "unconfirmed.h"

#define SDRAM_START HINOKI_MEMORY_SDRAM_START
#define SDRAM_END (HINOKI_GDB_STUB ? HINOKI_GDB_RAM : SDRAM_START + HINOKI_MEMORY_SDRAM_SIZE)
/* Code in the SDRAM gets up to 4 MiB. */
#define CODE_END (MIN(SDRAM_START + 4M, SDRAM_START + HINOKI_MEMORY_SDRAM_SIZE / 2) & ~0xffff)
/* No code can run from a bank of the flash while that is being written. */
#define STORAGE_BANK (STORAGE_BYTES != 0 ? HINOKI_FLASH_TOP_BANK_SIZE : 0)

MEMORY {
#if HINOKI_CODE_REGION_FLASH
  CODE (rx) : ORIGIN = HINOKI_MEMORY_FLASH_START, LENGTH = HINOKI_MEMORY_FLASH_SIZE - STORAGE_BANK
  DATA (rw) : ORIGIN = SDRAM_START, LENGTH = HINOKI_MEMORY_SDRAM_SIZE
#else
  CODE (rx) : ORIGIN = SDRAM_START, LENGTH = CODE_END - SDRAM_START
  DATA (rw) : ORIGIN = CODE_END, LENGTH = SDRAM_END - CODE_END
#endif
}
STORAGE_AT_TOP_OF_FLASH

#include "common/sections.ld"
