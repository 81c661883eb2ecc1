/* Initial data has a copy beside the code, so that the program can start again. */
#define CODE_BYTES (4M - 128K)

MEMORY {
  CODE (rx) : ORIGIN = HINOKI_MEMORY_SDRAM_START, LENGTH = CODE_BYTES
  DATA (rw) : ORIGIN = HINOKI_MEMORY_SDRAM_START + CODE_BYTES,
              LENGTH = HINOKI_MEMORY_SDRAM_SIZE - CODE_BYTES
}

#include "common/sections.ld"
