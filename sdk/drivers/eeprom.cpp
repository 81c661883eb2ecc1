// I2C EEPROMs with two address bytes. They erase and program a whole page however little is sent,
// so a page is both their unit and their block.
#include <string.h>

#include "drivers/chip.h"

namespace hinoki::drivers::eeprom {
namespace {

constexpr size_t largest_page = 128;
// They are deaf while they write, for 5 ms by their data sheets.
constexpr TMO longest_write = 20;

ER transfer(const HinokiBlockDevice& device, const uint8_t* out, size_t out_size,
            void* in = nullptr, size_t in_size = 0) {
  ER result = E_OK;
  const ER waited = poll_by_ticks(Limit(longest_write), [&] {
    result = hinoki_i2c_transfer(static_cast<const HinokiI2c*>(device.context), device.number, out,
                                 out_size, in, in_size, TMO_FEVR);
    return result != E_NOEXS;
  });
  return waited == E_RLWAI ? waited : result;
}

// In pieces, between which other tasks get the bus.
ER read(const HinokiBlockDevice* device, uint32_t address, void* buffer, size_t size) {
  for (size_t done = 0; done < size; done += largest_page) {
    const uint32_t start = address + done;
    const uint8_t where[] = {static_cast<uint8_t>(start >> 8), static_cast<uint8_t>(start)};
    const size_t count = size - done < largest_page ? size - done : largest_page;
    const ER error =
        transfer(*device, where, sizeof where, static_cast<uint8_t*>(buffer) + done, count);
    if (error != E_OK) return error;
  }
  return E_OK;
}

// Null for `bytes` is blank.
ER write_page(const HinokiBlockDevice& device, uint32_t address, const uint8_t* bytes) {
  uint8_t message[2 + largest_page];
  message[0] = address >> 8;
  message[1] = address;
  if (bytes != nullptr) {
    memcpy(message + 2, bytes, device.unit_size);
  } else {
    memset(message + 2, 0xff, device.unit_size);
  }
  if (const ER error = transfer(device, message, 2 + device.unit_size)) return error;
  return transfer(device, nullptr, 0);
}

ER program(const HinokiBlockDevice* device, uint32_t address, const void* bytes, size_t size) {
  for (size_t done = 0; done < size; done += device->unit_size) {
    const ER error = write_page(*device, address + done, static_cast<const uint8_t*>(bytes) + done);
    if (error != E_OK) return error;
  }
  return E_OK;
}

ER erase(const HinokiBlockDevice* device, uint32_t block) {
  return write_page(*device, block * device->block_size, nullptr);
}

}  // namespace
}  // namespace hinoki::drivers::eeprom

ER hinoki_eeprom_open(HinokiBlockDevice* device, const HinokiI2c* bus, unsigned address,
                      uint32_t bytes) noexcept {
  namespace eeprom = hinoki::drivers::eeprom;
  if (bytes < 4096 || bytes > 65536 || (bytes & (bytes - 1)) != 0) return E_PAR;
  if (const ER error = hinoki_i2c_open(bus)) return error;
  const uint16_t page = bytes <= 8192 ? 32 : bytes <= 32768 ? 64 : eeprom::largest_page;
  const HinokiBlockDevice found{page,         bytes / page,    page,          /*overwrites=*/true,
                                eeprom::read, eeprom::program, eeprom::erase, bus,
                                address};
  if (const ER error = eeprom::transfer(found, nullptr, 0)) {
    hinoki_i2c_close(bus);
    return error;
  }
  *device = found;
  return E_OK;
}
