// Serial ports for protocols: a format for each port, limits, frames, RS-485 and error counts.
// These calls are for tasks, and need serial.cfg. See docs/drivers.md.
//
// The ports and their IDs are those of JSP's <serial.h>, and the two sets of calls can be mixed.
// Each call gives E_ID for a port that does not exist, and E_OBJ for one that is not open.
#pragma once

#include <hinoki/drivers/board.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The parity bit of a character.
enum HinokiParity { HINOKI_PARITY_NONE, HINOKI_PARITY_EVEN, HINOKI_PARITY_ODD };

/// How a line is used. Members that are left 0 give 8N1, with no frames.
struct HinokiSerialFormat {
  uint32_t baud;
  enum HinokiParity parity;
  uint8_t stop_bits;  ///< 1 or 2
  uint8_t data_bits;  ///< 7 or 8
  uint32_t gap_us;    ///< Silence for this long, up to a minute, ends a frame
};

/// What a port has lost since it was opened.
struct HinokiSerialErrors {
  uint32_t parity;   ///< Bytes with the wrong parity
  uint32_t framing;  ///< Bytes with no stop bit, and breaks
  uint32_t overrun;  ///< Times that a byte came before the last was taken from the UART
  uint32_t dropped;  ///< Bytes that found the buffer of 256 full
};

/// Opens a port for binary data: with no echo, no change to line ends and no flow control. E_OBJ if
/// it is open or one of its pins is taken; otherwise it fails as the next call does.
ER hinoki_serial_open(ID port, const struct HinokiSerialFormat* format) HINOKI_NOEXCEPT;
/// Changes the format of an open port, once what was written has left. E_NOSPT if the UART lacks
/// the format or cannot come within 2.5% of the rate. E_TMOUT if the output stalls for a second.
ER hinoki_serial_set_format(ID port, const struct HinokiSerialFormat* format) HINOKI_NOEXCEPT;
/// Drops what is buffered, and frees the port and its direction pin.
ER hinoki_serial_close(ID port) HINOKI_NOEXCEPT;

/// Takes a HINOKI_PIN for an RS-485 driver's enable. It is high from before the first start bit
/// until the last stop bit has left. It fails as hinoki_gpio_open does. The app's .cfg file must
/// have `#include <hinoki/drivers/rs485.cfg>`.
ER hinoki_serial_set_direction_pin(ID port, unsigned pin) HINOKI_NOEXCEPT;

/// Reads until `size` bytes have come or `limit` has passed. Gives the count, or E_TMOUT if it is
/// 0. Bytes with errors are counted and dropped.
ER_UINT hinoki_serial_read(ID port, void* buffer, size_t size, TMO limit) HINOKI_NOEXCEPT;
/// Reads one frame: waits up to `limit` for its first byte, and then until the format's gap or a
/// full buffer. Frames stay apart however late they are read. E_ILUSE if the format has no gap.
ER_UINT hinoki_serial_read_frame(ID port, void* buffer, size_t size, TMO limit) HINOKI_NOEXCEPT;
/// Puts the bytes in the port's buffer, and waits up to `limit` for room. Gives how many went in,
/// or E_TMOUT if none did. Up to 256 go in whole or not at all, and leave with no gap.
ER_UINT hinoki_serial_write(ID port, const void* bytes, size_t size, TMO limit) HINOKI_NOEXCEPT;
/// Waits until the last stop bit has left, which it notices at the next tick. E_TMOUT.
ER hinoki_serial_drain(ID port, TMO limit) HINOKI_NOEXCEPT;
/// Gives the port's counts.
ER hinoki_serial_errors(ID port, struct HinokiSerialErrors* errors) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#if HINOKI_HANDLES_
extern "C++" {
namespace hinoki {

/// The parity bit of a character.
enum class Parity { none = HINOKI_PARITY_NONE, even = HINOKI_PARITY_EVEN, odd = HINOKI_PARITY_ODD };

/// How a line is used.
struct SerialFormat {
  uint32_t baud = 0;
  Parity parity = Parity::none;
  uint8_t stop_bits = 1;
  uint8_t data_bits = 8;
  /// Silence for this long ends a frame.
  std::chrono::microseconds gap{};
};

/// A serial port. Each call is the C call of the same name.
class Serial : public detail::Handle {
 public:
  constexpr explicit Serial(ID port) : Handle(port) {}

  /// Opens the port for binary data.
  Status open(const SerialFormat& format) const { return apply(hinoki_serial_open, format); }
  /// Changes the format, once what was written has left.
  Status set_format(const SerialFormat& format) const {
    return apply(hinoki_serial_set_format, format);
  }
  /// Drops what is buffered, and frees the port.
  Status close() const { return Status(hinoki_serial_close(id())); }
  /// Takes a pin that is high while the port sends.
  Status set_direction_pin(unsigned pin) const {
    return Status(hinoki_serial_set_direction_pin(id(), pin));
  }
  /// Reads until `buffer` is full or `limit` has passed, and gives the count.
  Result<size_t> read(Buffer buffer, Timeout limit) const {
    return detail::counted<size_t>(
        hinoki_serial_read(id(), buffer.data(), buffer.size(), limit.tmo()));
  }
  /// Waits up to `limit` for a frame to begin, reads it, and gives its size.
  Result<size_t> read_frame(Buffer buffer, Timeout limit) const {
    return detail::counted<size_t>(
        hinoki_serial_read_frame(id(), buffer.data(), buffer.size(), limit.tmo()));
  }
  /// Puts the bytes in the port's buffer, and gives how many went in.
  Result<size_t> write(Bytes bytes, Timeout limit = forever) const {
    return detail::counted<size_t>(
        hinoki_serial_write(id(), bytes.data(), bytes.size(), limit.tmo()));
  }
  /// Waits until the last stop bit has left.
  Status drain(Timeout limit = forever) const {
    return Status(hinoki_serial_drain(id(), limit.tmo()));
  }
  /// What the port has lost since it was opened.
  Result<HinokiSerialErrors> errors() const {
    return detail::state<HinokiSerialErrors, hinoki_serial_errors>(id());
  }

 private:
  HINOKI_INLINE_ Status apply(decltype(&hinoki_serial_open) call,
                              const SerialFormat& format) const {
    const auto gap = static_cast<uint64_t>(format.gap.count());
    const HinokiSerialFormat plain{format.baud, static_cast<HinokiParity>(format.parity),
                                   format.stop_bits, format.data_bits,
                                   static_cast<uint32_t>(gap < UINT32_MAX ? gap : UINT32_MAX)};
    return Status(call(id(), &plain));
  }
};

}  // namespace hinoki
}
#endif
