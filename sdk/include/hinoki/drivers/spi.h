// An SPI master. These calls are for tasks. See docs/drivers.md.
#pragma once

#include <hinoki/drivers/board.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Names a device by its four HINOKI_PINs. Devices with the same first three share a bus.
struct HinokiSpi {
  unsigned sck;
  unsigned mosi;
  unsigned miso;
  unsigned cs;     ///< Low during a transfer
  uint32_t hertz;  ///< The clock is no faster. At least 1,000.
  uint8_t mode;    ///< 0 to 3: add 2 if the clock idles high, and 1 to sample on its second edge
  bool lsb_first;
};

/// Takes the pins. E_PAR for a pin that the board needs or a bad rate or mode, E_NOSPT for a pin
/// that is only an input, E_OBJ for one that is taken, E_NOID if four I2C and SPI buses are open.
ER hinoki_spi_open(const struct HinokiSpi* device) HINOKI_NOEXCEPT;
/// Frees the chip select, and with a bus's last device the other pins.
ER hinoki_spi_close(const struct HinokiSpi* device) HINOKI_NOEXCEPT;

/// Selects the device, sends `command` and drops the reply to that, and then exchanges `size`
/// bytes. A null `out` sends 0xff, and a null `in` drops what comes; they may be the same buffer.
/// E_TMOUT if other tasks keep the bus beyond `limit`, E_OBJ unless the device is open.
ER hinoki_spi_transfer(const struct HinokiSpi* device, const void* command, size_t command_size,
                       const void* out, void* in, size_t size, TMO limit) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#if HINOKI_HANDLES_
extern "C++" {
namespace hinoki {

/// A device on an SPI bus. The calls fail as hinoki_spi_transfer does.
class Spi {
 public:
  constexpr explicit Spi(const HinokiSpi& device) : device_(device) {}
  /// The description, for the C calls.
  constexpr const HinokiSpi& device() const { return device_; }

  /// Takes the pins, as hinoki_spi_open does.
  Status open() const { return Status(hinoki_spi_open(&device_)); }
  /// Frees them.
  Status close() const { return Status(hinoki_spi_close(&device_)); }
  /// Sends the bytes, and replaces each with the one that came meanwhile.
  Status exchange(Buffer bytes, Timeout limit = forever) const {
    return Status(hinoki_spi_transfer(&device_, nullptr, 0, bytes.data(), bytes.data(),
                                      bytes.size(), limit.tmo()));
  }
  /// Sends `command` and then `out`.
  Status write(Bytes command, Bytes out = {}, Timeout limit = forever) const {
    return Status(hinoki_spi_transfer(&device_, command.data(), command.size(), out.data(), nullptr,
                                      out.size(), limit.tmo()));
  }
  /// Sends `command` and then fills `in`.
  Status read(Bytes command, Buffer in, Timeout limit = forever) const {
    return Status(hinoki_spi_transfer(&device_, command.data(), command.size(), nullptr, in.data(),
                                      in.size(), limit.tmo()));
  }

 private:
  HinokiSpi device_;
};

}  // namespace hinoki
}
#endif
