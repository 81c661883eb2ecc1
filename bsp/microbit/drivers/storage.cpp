// The partition at the top of the flash. The CPU stands still while that is written or erased.
#include "drivers/chip.h"

#ifdef HINOKI_DRIVER_STORAGE
#include <string.h>

extern "C" char hinoki_storage_start[];

namespace hinoki::board::nvmc {
namespace {

constexpr uint32_t page_size = 1024;
static_assert(HINOKI_STORAGE_SIZE % page_size == 0 && HINOKI_STORAGE_SIZE >= 2 * page_size,
              "storage_size must be a multiple of 1024, and at least 2048");

constexpr Register32 ready{0x4001e400};
constexpr Register32 config{0x4001e504};
constexpr Register32 erasepage{0x4001e508};
constexpr uint32_t read_only = 0;
constexpr uint32_t writing = 1;
constexpr uint32_t erasing = 2;

uintptr_t start() { return reinterpret_cast<uintptr_t>(hinoki_storage_start); }

void perform(uint32_t mode, Register32 target, uint32_t value) {
  const MaskedScope masked;
  config.write(mode);
  target.write(value);
  while (ready.read() == 0) {
  }
  config.write(read_only);
}

ER read(const HinokiBlockDevice* /*device*/, uint32_t address, void* buffer, size_t size) {
  memcpy(buffer, hinoki_storage_start + address, size);
  return E_OK;
}

ER program(const HinokiBlockDevice* /*device*/, uint32_t address, const void* bytes, size_t size) {
  for (size_t done = 0; done < size; done += sizeof(uint32_t)) {
    uint32_t word = 0;
    memcpy(&word, static_cast<const char*>(bytes) + done, sizeof word);
    perform(writing, Register32{start() + address + done}, word);
  }
  return E_OK;
}

ER erase(const HinokiBlockDevice* /*device*/, uint32_t block) {
  perform(erasing, erasepage, start() + block * page_size);
  // Lets the other tasks catch up before the next page.
  return drivers::sleep_until_tick();
}

}  // namespace
}  // namespace hinoki::board::nvmc

ER hinoki::board::open_storage(HinokiBlockDevice& device) {
  device = {.block_size = nvmc::page_size,
            .block_count = HINOKI_STORAGE_SIZE / nvmc::page_size,
            .unit_size = sizeof(uint32_t),
            .overwrites = false,
            .read = nvmc::read,
            .program = nvmc::program,
            .erase = nvmc::erase,
            .context = nullptr,
            .number = 0};
  return E_OK;
}
#endif
