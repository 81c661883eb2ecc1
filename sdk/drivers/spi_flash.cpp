// SPI flash chips with the common JEDEC commands and three address bytes.
#include "drivers/chip.h"

namespace hinoki::drivers::spi_flash {
namespace {

enum Command : uint8_t {
  program_page = 0x02,
  read_data = 0x03,
  read_status = 0x05,
  enable_writing = 0x06,
  erase_sector = 0x20,
  read_identity = 0x9f,
};

constexpr uint32_t page_size = 256;
constexpr uint32_t sector_size = 4096;
constexpr uint8_t status_busy = 0x01;
constexpr TMO longest_erasure = 1000;

// A change is several transfers, and nothing can be read until it is over.
constinit kernel::Mutex in_use{};

ER ask(const HinokiSpi& spi, uint8_t command, void* reply = nullptr, size_t size = 0) {
  return hinoki_spi_transfer(&spi, &command, 1, nullptr, reply, size, TMO_FEVR);
}

ER await_ready(const HinokiSpi& spi) {
  ER error = E_OK;
  const ER waited = poll_by_ticks(Limit(longest_erasure), [&] {
    uint8_t status = 0;
    error = ask(spi, read_status, &status, 1);
    return error != E_OK || (status & status_busy) == 0;
  });
  return waited != E_OK ? waited : error;
}

ER run(const HinokiBlockDevice& device, Command command, uint32_t address, const void* out,
       void* in, size_t size) {
  const HinokiSpi& spi = *static_cast<const HinokiSpi*>(device.context);
  const bool writes = command != read_data;
  const uint8_t header[] = {command, static_cast<uint8_t>(address >> 16),
                            static_cast<uint8_t>(address >> 8), static_cast<uint8_t>(address)};
  const Lock lock(in_use);
  ER error = lock.error();
  if (error == E_OK) error = await_ready(spi);
  if (error == E_OK && writes) error = ask(spi, enable_writing);
  if (error == E_OK) error = hinoki_spi_transfer(&spi, header, 4, out, in, size, TMO_FEVR);
  return error == E_OK && writes ? await_ready(spi) : error;
}

ER read(const HinokiBlockDevice* device, uint32_t address, void* buffer, size_t size) {
  return run(*device, read_data, address, nullptr, buffer, size);
}

ER program(const HinokiBlockDevice* device, uint32_t address, const void* bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const size_t room = page_size - (address + done) % page_size;
    const size_t count = size - done < room ? size - done : room;
    const ER error = run(*device, program_page, address + done,
                         static_cast<const uint8_t*>(bytes) + done, nullptr, count);
    if (error != E_OK) return error;
    done += count;
  }
  return E_OK;
}

ER erase(const HinokiBlockDevice* device, uint32_t block) {
  return run(*device, erase_sector, block * sector_size, nullptr, nullptr, 0);
}

// Gives the logarithm of its size.
ER_UINT identify(const HinokiSpi& spi) {
  constexpr uint8_t smallest = 16;
  constexpr uint8_t largest = 24;
  // It may still be erasing after a reset. With no chip there, the line reads as busy.
  if (const ER error = await_ready(spi)) return error == E_TMOUT ? E_NOEXS : error;
  uint8_t identity[3] = {};
  if (const ER error = ask(spi, read_identity, identity, sizeof identity)) return error;
  if (identity[2] < smallest || identity[2] == 0xff) return E_NOEXS;
  return identity[2] < largest ? identity[2] : largest;
}

}  // namespace
}  // namespace hinoki::drivers::spi_flash

ER hinoki_spi_flash_open(HinokiBlockDevice* device, const HinokiSpi* spi) noexcept {
  namespace flash = hinoki::drivers::spi_flash;
  if (const ER error = hinoki_spi_open(spi)) return error;
  const ER_UINT size_bits = flash::identify(*spi);
  if (size_bits < 0) {
    hinoki_spi_close(spi);
    return size_bits;
  }
  *device = {.block_size = flash::sector_size,
             .block_count = (uint32_t{1} << size_bits) / flash::sector_size,
             .unit_size = 1,
             .overwrites = false,
             .read = flash::read,
             .program = flash::program,
             .erase = flash::erase,
             .context = spi,
             .number = 0};
  return E_OK;
}
