/* The flash partition of <hinoki/drivers/storage.h>. A script keeps STORAGE_BYTES out of its memory.
 * No section lies there, so no image holds it, and flashing leaves it alone. */
#include <hinoki/assembly.h>
#include <hinoki_settings.h>

#ifdef HINOKI_DRIVER_STORAGE
#define STORAGE_BYTES HINOKI_STORAGE_SIZE
#define STORAGE_AT_TOP_OF_FLASH \
  C_NAME(hinoki_storage_start) = HINOKI_MEMORY_FLASH_START + HINOKI_MEMORY_FLASH_SIZE - STORAGE_BYTES;
#else
#define STORAGE_BYTES 0
#define STORAGE_AT_TOP_OF_FLASH
#endif
