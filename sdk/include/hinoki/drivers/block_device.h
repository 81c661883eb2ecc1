// Memory that keeps its contents, as the settings store or a file system sees it. These calls are
// for tasks. See docs/drivers.md.
#pragma once

#include <hinoki/drivers/i2c.h>
#include <hinoki/drivers/spi.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A driver fills this in. The hinoki_block_ calls check the arguments before they call it.
struct HinokiBlockDevice {
  uint32_t block_size;  ///< What one erasure clears, to 0xff
  uint32_t block_count;
  /// What is programmed as one, a power of 2. A power cut spoils no more than the units, or the
  /// block, being written.
  uint16_t unit_size;
  bool overwrites;  ///< Whether a unit can be programmed again with no erasure between
  ER (*read)(const struct HinokiBlockDevice* device, uint32_t address, void* buffer, size_t size);
  ER(*program)
  (const struct HinokiBlockDevice* device, uint32_t address, const void* bytes, size_t size);
  ER (*erase)(const struct HinokiBlockDevice* device, uint32_t block);
  /// For the driver.
  const void* context;
  uint32_t number;
};

/// Reads any range. E_PAR if it passes the device's end.
ER hinoki_block_read(const struct HinokiBlockDevice* device, uint32_t address, void* buffer,
                     size_t size) HINOKI_NOEXCEPT;
/// Programs whole units, and reads them back. E_PAR for any other range, E_SYS if they differ.
ER hinoki_block_program(const struct HinokiBlockDevice* device, uint32_t address, const void* bytes,
                        size_t size) HINOKI_NOEXCEPT;
/// Erases a block, counted from 0. E_PAR if there is none such, E_SYS if it does not come out
/// blank.
ER hinoki_block_erase(const struct HinokiBlockDevice* device, uint32_t block) HINOKI_NOEXCEPT;

/// Opens the bus, and describes the EEPROM with this address on it: a 24LC32 to 24LC512, of 4096 to
/// 65536 `bytes`. `bus` must outlast `device`. E_NOEXS if nothing answers.
ER hinoki_eeprom_open(struct HinokiBlockDevice* device, const struct HinokiI2c* bus,
                      unsigned address, uint32_t bytes) HINOKI_NOEXCEPT;
/// Opens an SPI flash with 4 KiB sectors, such as a W25Q32, and describes up to 16 MiB of it. `spi`
/// must outlast `device`. E_NOEXS if nothing answers.
ER hinoki_spi_flash_open(struct HinokiBlockDevice* device,
                         const struct HinokiSpi* spi) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#if HINOKI_HANDLES_
extern "C++" {
namespace hinoki {

/// A block device. Each call is the C call of that name.
class BlockDevice : public HinokiBlockDevice {
 public:
  constexpr BlockDevice() : HinokiBlockDevice{} {}

  /// Makes this the EEPROM with that address. `bus` must outlast it.
  Status open_eeprom(const I2c& bus, unsigned address, uint32_t bytes) {
    return Status(hinoki_eeprom_open(this, &bus.bus(), address, bytes));
  }
  Status open_eeprom(const I2c&& bus, unsigned address, uint32_t bytes) = delete;
  /// Makes this an SPI flash. `spi` must outlast it.
  Status open_spi_flash(const Spi& spi) {
    return Status(hinoki_spi_flash_open(this, &spi.device()));
  }
  Status open_spi_flash(const Spi&& spi) = delete;

  /// Reads any range.
  Status read(uint32_t address, Buffer buffer) const {
    return Status(hinoki_block_read(this, address, buffer.data(), buffer.size()));
  }
  /// Programs whole units, and reads them back.
  Status program(uint32_t address, Bytes bytes) const {
    return Status(hinoki_block_program(this, address, bytes.data(), bytes.size()));
  }
  /// Erases a block.
  Status erase(uint32_t block) const { return Status(hinoki_block_erase(this, block)); }
};

}  // namespace hinoki
}
#endif
