// The checks in front of every block device.
#include "drivers/chip.h"

namespace hinoki::drivers {
namespace {

bool holds(const HinokiBlockDevice& device, uint32_t address, size_t size) {
  const uint32_t total = device.block_size * device.block_count;
  return address <= total && size <= total - address;
}

// Null for `expected` is blank.
ER compare(const HinokiBlockDevice& device, uint32_t address, const uint8_t* expected,
           size_t size) {
  uint8_t found[32];
  for (size_t done = 0; done < size;) {
    const size_t count = size - done < sizeof found ? size - done : sizeof found;
    if (const ER error = device.read(&device, address + done, found, count)) return error;
    for (size_t index = 0; index < count; ++index, ++done) {
      if (found[index] != (expected != nullptr ? expected[done] : 0xff)) return E_SYS;
    }
  }
  return E_OK;
}

}  // namespace
}  // namespace hinoki::drivers

using namespace hinoki;
using namespace hinoki::drivers;

ER hinoki_block_read(const HinokiBlockDevice* device, uint32_t address, void* buffer,
                     size_t size) noexcept {
  if (const ER error = check_call()) return error;
  if (!holds(*device, address, size)) return E_PAR;
  return size == 0 ? E_OK : device->read(device, address, buffer, size);
}

ER hinoki_block_program(const HinokiBlockDevice* device, uint32_t address, const void* bytes,
                        size_t size) noexcept {
  if (const ER error = check_call()) return error;
  if (!holds(*device, address, size) || ((address | size) & (device->unit_size - 1U)) != 0) {
    return E_PAR;
  }
  if (size == 0) return E_OK;
  if (const ER error = device->program(device, address, bytes, size)) return error;
  return compare(*device, address, static_cast<const uint8_t*>(bytes), size);
}

ER hinoki_block_erase(const HinokiBlockDevice* device, uint32_t block) noexcept {
  if (const ER error = check_call()) return error;
  if (block >= device->block_count) return E_PAR;
  if (const ER error = device->erase(device, block)) return error;
  return compare(*device, block * device->block_size, nullptr, device->block_size);
}

#ifdef HINOKI_DRIVER_STORAGE
#include <hinoki/drivers/storage.h>

ER hinoki_storage_open(HinokiBlockDevice* device) noexcept {
  if (const ER error = check_call()) return error;
  return board::open_storage(*device);
}
#endif
