// An I2C master. These calls are for tasks. See docs/drivers.md.
#pragma once

#include <hinoki/drivers/board.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Names a bus by its two HINOKI_PINs. The clock is no faster than `hertz`, from 1,000 to 400,000.
struct HinokiI2c {
  unsigned sda;
  unsigned scl;
  uint32_t hertz;
};

/// Takes the pins. A bus may be opened again, by each of its users. E_PAR for a pin that the board
/// needs or a bad rate, E_NOSPT for a pin that is only an input, E_OBJ for one that is taken,
/// E_NOID if four I2C and SPI buses are open.
ER hinoki_i2c_open(const struct HinokiI2c* bus) HINOKI_NOEXCEPT;
/// Undoes one opening. The last frees the pins.
ER hinoki_i2c_close(const struct HinokiI2c* bus) HINOKI_NOEXCEPT;

/// Writes `out_size` bytes to the device with this 7-bit address. Then, after a repeated start, it
/// reads `in_size`. Either size may be 0, and with both it only asks whether the device is there.
/// `limit` is for waiting: for other tasks to leave the bus, and for a device that holds the clock.
/// E_NOEXS: no device answers to the address. E_OBJ: it refused a byte, or the bus is not open.
/// E_TMOUT: the limit passed, or the clock was held for half a second.
/// E_SYS: a device holds SDA low, and nine clocks have not freed it.
ER hinoki_i2c_transfer(const struct HinokiI2c* bus, unsigned address, const void* out,
                       size_t out_size, void* in, size_t in_size, TMO limit) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#if HINOKI_HANDLES_
extern "C++" {
namespace hinoki {

/// An I2C bus. The calls fail as hinoki_i2c_transfer does.
class I2c {
 public:
  constexpr I2c(unsigned sda, unsigned scl, uint32_t hertz = 100000) : bus_{sda, scl, hertz} {}
  /// The description, for the C calls.
  constexpr const HinokiI2c& bus() const { return bus_; }

  /// Takes the pins, as hinoki_i2c_open does.
  Status open() const { return Status(hinoki_i2c_open(&bus_)); }
  /// Undoes one opening.
  Status close() const { return Status(hinoki_i2c_close(&bus_)); }
  /// Writes `out`, and after a repeated start fills `in`.
  Status transfer(unsigned address, Bytes out, Buffer in, Timeout limit = forever) const {
    return Status(hinoki_i2c_transfer(&bus_, address, out.data(), out.size(), in.data(), in.size(),
                                      limit.tmo()));
  }
  /// Only writes.
  Status write(unsigned address, Bytes out, Timeout limit = forever) const {
    return transfer(address, out, {}, limit);
  }
  /// Only reads.
  Status read(unsigned address, Buffer in, Timeout limit = forever) const {
    return transfer(address, {}, in, limit);
  }
  /// Succeeds if a device answers to the address.
  Status probe(unsigned address, Timeout limit = forever) const {
    return transfer(address, {}, {}, limit);
  }

 private:
  HinokiI2c bus_;
};

}  // namespace hinoki
}
#endif
