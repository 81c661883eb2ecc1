// The partition at the top of the NOR flash, which takes AMD's commands. Its bank holds no code,
// so the program runs on while it is busy.
#include "drivers/chip.h"

#ifdef HINOKI_DRIVER_STORAGE
extern "C" char hinoki_storage_start[];

namespace hinoki::board::nor {
namespace {

using namespace drivers;

// The last block may be eight small sectors.
constexpr uint32_t block_size = 0x10000;
constexpr uint32_t smallest_sector = 0x2000;
static_assert(HINOKI_STORAGE_SIZE % block_size == 0 && HINOKI_STORAGE_SIZE >= 2 * block_size &&
                  HINOKI_STORAGE_SIZE <= HINOKI_FLASH_TOP_BANK_SIZE,
              "storage_size must be a multiple of 64 KiB, from 128 KiB to 1 MiB");

constexpr uintptr_t uncached = 0xa0000000;
constexpr TMO longest_erasure = 20'000;
constexpr uint16_t status_gave_up = 0x20;

constinit kernel::Mutex in_use{};

Register16 cell(uint32_t address) {
  return Register16{(reinterpret_cast<uintptr_t>(hinoki_storage_start) | uncached) + address};
}

void command(uint32_t word_address, uint16_t code) {
  Register16{uncached + 2 * word_address}.write(code);
}

void unlock() {
  command(0x555, 0xaa);
  command(0x2aa, 0x55);
}

// While it is busy, a bit changes at each read.
bool is_ready() {
  const uint16_t first = cell(0).read();
  if (first == cell(0).read()) return true;
  // After a failure it stays so until it is reset. The caller finds that by reading back.
  if ((first & status_gave_up) != 0 && cell(0).read() != cell(0).read()) cell(0).write(0xf0);
  return false;
}

// Work of a task that was terminated may still be under way, so each call begins with this too.
ER await_ready() {
  const ER error = await_device(is_ready);
  return error == E_TMOUT ? poll_by_ticks(Limit(longest_erasure), is_ready) : error;
}

ER read(const HinokiBlockDevice* /*device*/, uint32_t address, void* buffer, size_t size) {
  const Lock lock(in_use);
  if (const ER error = lock.error() != E_OK ? lock.error() : await_ready()) return error;
  for (size_t index = 0; index < size; ++index, ++address) {
    static_cast<uint8_t*>(buffer)[index] = cell(address & ~1U).read() >> address % 2 * 8;
  }
  return E_OK;
}

ER program(const HinokiBlockDevice* /*device*/, uint32_t address, const void* data, size_t size) {
  const auto* const bytes = static_cast<const uint8_t*>(data);
  const Lock lock(in_use);
  ER error = lock.error() != E_OK ? lock.error() : await_ready();
  for (size_t index = 0; index < size && error == E_OK; index += 2) {
    {
      const MaskedScope masked;
      unlock();
      command(0x555, 0xa0);
      cell(address + index).write(bytes[index] | bytes[index + 1] << 8);
    }
    error = await_ready();
  }
  return error;
}

bool is_blank(uint32_t start) {
  for (uint32_t offset = 0; offset < smallest_sector; offset += 2) {
    if (cell(start + offset).read() != 0xffff) return false;
  }
  return true;
}

ER erase(const HinokiBlockDevice* /*device*/, uint32_t block) {
  const Lock lock(in_use);
  ER error = lock.error() != E_OK ? lock.error() : await_ready();
  for (uint32_t offset = 0; offset < block_size && error == E_OK; offset += smallest_sector) {
    const uint32_t start = block * block_size + offset;
    if (offset != 0 && is_blank(start)) continue;
    {
      const MaskedScope masked;
      unlock();
      command(0x555, 0x80);
      unlock();
      cell(start).write(0x30);
    }
    error = await_ready();
  }
  return error;
}

}  // namespace
}  // namespace hinoki::board::nor

ER hinoki::board::open_storage(HinokiBlockDevice& device) {
  device = {.block_size = nor::block_size,
            .block_count = HINOKI_STORAGE_SIZE / nor::block_size,
            .unit_size = 2,
            .overwrites = false,
            .read = nor::read,
            .program = nor::program,
            .erase = nor::erase,
            .context = nullptr,
            .number = 0};
  return E_OK;
}
#endif
