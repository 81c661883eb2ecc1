// The board's own lasting memory. See docs/drivers.md.
//
// An app that includes this header gives up the setting storage_size of flash, at its top.
#pragma once

#include <hinoki/drivers/block_device.h>

#ifndef HINOKI_DRIVER_STORAGE
#error "one of the app's own files must include <hinoki/drivers/storage.h>, to reserve the flash"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// Describes the flash partition, or the board's EEPROM if it has one. For tasks. E_NOEXS if that
/// is not fitted, E_OBJ if its pins are taken.
ER hinoki_storage_open(struct HinokiBlockDevice* device) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#if HINOKI_HANDLES_
extern "C++" {
namespace hinoki {

/// Makes `device` the board's own lasting memory, as hinoki_storage_open does.
inline Status open_storage(BlockDevice& device) { return Status(hinoki_storage_open(&device)); }

}  // namespace hinoki
}
#endif
