#include "drivers/pin_claims.h"

#ifdef HINOKI_DRIVER_SERIAL
#include "services/console_driver.h"
#include "services/gdb/under_stub.h"
#include "services/serial_line.h"
#include "services/serial_port.h"
#include "services/tick.h"

extern "C" const volatile char hinoki_rs485_cfg;

namespace hinoki::services {

using namespace drivers;

// What this driver adds to a SerialPort.
class SerialLine {
 public:
  // Indexing would cost the H8 a multiplication at each step of its interrupt.
  static SerialLine& with_id(ID id) {
    static constexpr SerialLine* by_id[] = {lines, lines + 1 % TNUM_PORT, lines + 2 % TNUM_PORT};
    return *by_id[TNUM_PORT == 1 ? 0 : id - 1];
  }

  ER open(const HinokiSerialFormat& format);
  ER set_format(const HinokiSerialFormat& format);
  ER set_direction_pin(unsigned pin);
  ER_UINT read(uint8_t* buffer, size_t size, const Limit& limit, bool one_frame);
  ER drain(const Limit& limit) const;
  HinokiSerialErrors errors() const {
    const MaskedScope masked;
    return errors_;
  }

  // The port's calls, which serial_line.h describes.
  int receive(ID id, const Ring& ring);
  void wake_reader(unsigned buffered) {
    if (buffered >= bytes_wanted_) arrived_.wake_all();
  }
  void prepare_to_send() {
    if (!has_direction_pin_ || is_driving_) return;
    is_driving_ = true;
    Pin(direction_pin_).write(true);
  }
  void finish_sending(ID id);
  void close();

 private:
  static SerialLine lines[TNUM_PORT];

  ID id() const {
    return TNUM_PORT == 1 || this == lines ? 1 : TNUM_PORT == 2 || this == lines + 1 ? 2 : 3;
  }
  SerialPort& port() const { return SerialPort::with_id(id()); }
  bool belongs_to_stub() const { return HINOKI_GDB_STUB && id() == CONSOLE_PORTID; }
  bool is_idle() const;
  void apply(const HinokiSerialFormat& format);
  bool take_buffered(uint8_t* buffer, size_t size, size_t& count, bool one_frame);

  bool has_direction_pin_{};
  bool is_driving_{};
  uint8_t direction_pin_{};
  uint16_t bytes_wanted_{};
  uint32_t baud_{};  // 0 for the setting
  // From the end of one frame's last byte to the end of the next one's first. 0 for no frames.
  uint32_t frame_distance_{};
  uint32_t last_arrival_{};
  // A bit for each place in the port's ring.
  uint8_t frame_starts_[Ring::capacity / 8]{};
  HinokiSerialErrors errors_{};
  kernel::Mutex reader_{};
  kernel::Condition arrived_;
};

constinit SerialLine SerialLine::lines[TNUM_PORT];

namespace {

// Fills in the defaults.
ER complete(HinokiSerialFormat& format) {
  constexpr uint32_t longest_gap = 60'000'000;
  if (format.data_bits == 0) format.data_bits = 8;
  if (format.stop_bits == 0) format.stop_bits = 1;
  if (format.baud == 0 || format.data_bits < 7 || format.data_bits > 8 || format.stop_bits > 2 ||
      static_cast<unsigned>(format.parity) > HINOKI_PARITY_ODD || format.gap_us > longest_gap) {
    return E_PAR;
  }
  return board::uart_has_format(format) ? E_OK : E_NOSPT;
}

ER check_port(ID id, TMO limit) {
  if (const ER error = check_call(limit)) return error;
  return id >= 1 && id <= TNUM_PORT && console_driver != nullptr ? E_OK : E_ID;
}

ER check_running_port(ID id, TMO limit = TMO_FEVR) {
  if (const ER error = check_port(id, limit)) return error;
  if (id == CONSOLE_PORTID) SerialPort::with_id(id).start();
  return SerialPort::with_id(id).is_running() ? E_OK : E_OBJ;
}

}  // namespace

bool SerialLine::is_idle() const {
  const MaskedScope masked;
  return port().to_send_.empty() && board::uart_idle(id());
}

ER SerialLine::drain(const Limit& limit) const {
  return poll_by_ticks(limit, [this] { return is_idle(); });
}

// Call with dispatch held.
void SerialLine::apply(const HinokiSerialFormat& format) {
  board::uart_set_format(id(), format);
  const uint32_t bits =
      1 + format.data_bits + (format.parity != HINOKI_PARITY_NONE ? 1 : 0) + format.stop_bits;
  const uint32_t distance = format.gap_us == 0 ? 0 : format.gap_us + bits * 1'000'000 / format.baud;
  const MaskedScope masked;
  baud_ = format.baud;
  frame_distance_ = distance;
  port().update();
}

ER SerialLine::set_format(const HinokiSerialFormat& format) {
  constexpr TMO longest_stall = 1000;
  if (belongs_to_stub()) return E_OBJ;
  for (;;) {
    {
      const runtime::DispatchLock no_writers;
      if (!port().running_) return E_OBJ;
      if (is_idle()) {
        apply(format);
        return E_OK;
      }
    }
    const uint8_t place = port().to_send_.begin();
    const ER error = poll_by_ticks(Limit(longest_stall),
                                   [&] { return is_idle() || port().to_send_.begin() != place; });
    if (error != E_OK) return error;
  }
}

ER SerialLine::open(const HinokiSerialFormat& format) {
  if (port().open_) return E_OBJ;
  // The console may be sending already.
  if (port().running_) {
    if (const ER error = set_format(format)) return error;
  }
  const runtime::DispatchLock whole;
  const bool was_running = port().running_;
  if (belongs_to_stub() || !board::uart_pins_are_free(id())) return E_OBJ;
  if (const ER error = port().open()) return error;
  port().set_flags(0);
  if (was_running) return E_OK;
  while (!is_idle()) {
  }
  apply(format);
  return E_OK;
}

ER SerialLine::set_direction_pin(unsigned pin) {
  const MaskedScope masked;
  if (has_direction_pin_ || belongs_to_stub()) return E_OBJ;
  if (const ER error = check_free(pin, HINOKI_PIN_OUTPUT)) return error;
  take_pin(pin, PinUse::serial, HINOKI_PIN_OUTPUT);
  direction_pin_ = pin;
  has_direction_pin_ = true;
  return E_OK;
}

// Returns whether the read is over.
bool SerialLine::take_buffered(uint8_t* buffer, size_t size, size_t& count, bool one_frame) {
  SerialPort& source = port();
  Ring& ring = source.received_;
  bool frame_has_ended = false;
  while (count < size) {
    const MaskedScope masked;
    if (belongs_to_stub()) {
      const int byte = gdb::take_input();
      if (byte < 0) break;
      buffer[count++] = byte;
      continue;
    }
    if (ring.empty()) break;
    const uint8_t place = ring.begin();
    frame_has_ended = one_frame && count != 0 && (frame_starts_[place / 8] >> place % 8 & 1) != 0;
    if (frame_has_ended) break;
    buffer[count++] = ring.front();
    ring.pop();
  }
  const MaskedScope masked;
  if (source.running_) source.update();
  return frame_has_ended || count == size;
}

ER_UINT SerialLine::read(uint8_t* buffer, size_t size, const Limit& limit, bool one_frame) {
  if (one_frame && frame_distance_ == 0) return E_ILUSE;
  const Lock lock(reader_, limit);
  ER error = lock.error();
  size_t count = 0;
  for (bool is_last_look = false; error == E_OK;) {
    if (take_buffered(buffer, size, count, one_frame)) break;
    const bool is_in_frame = one_frame && count != 0;
    if (is_last_look && !is_in_frame) error = E_TMOUT;
    is_last_look = limit.has_passed();

    const kernel::CriticalSection section;
    if (!port().running_) error = E_OBJ;
    if (error != E_OK || !port().received_.empty() || (is_last_look && !is_in_frame)) continue;
    TMO timeout = belongs_to_stub() ? 0 : limit.left();
    if (is_in_frame) {
      const MaskedScope masked;
      const uint32_t silence = running_microseconds() - last_arrival_;
      if (silence >= frame_distance_) break;
      timeout = static_cast<TMO>((frame_distance_ - silence) / 1000);
    }
    // Waking for each byte would cost two task switches.
    const size_t missing = one_frame && count == 0 ? 1 : size - count;
    bytes_wanted_ = missing < Ring::capacity / 4 ? missing : Ring::capacity / 4;
    error = wait_for(arrived_, timeout);
  }
  return count != 0 ? static_cast<ER_UINT>(count) : error;
}

int SerialLine::receive(ID id, const Ring& ring) {
  const int byte = board::uart_receive_counting(id, errors_);
  if (byte < 0) return byte;
  if (ring.room() == 0) ++errors_.dropped;
  if (frame_distance_ == 0) return byte;
  const uint32_t now = running_microseconds();
  if (ring.room() != 0) {
    uint8_t& marks = frame_starts_[ring.end() / 8];
    const uint8_t mark = 1 << ring.end() % 8;
    marks = now - last_arrival_ >= frame_distance_ ? marks | mark : marks & ~mark;
  }
  last_arrival_ = now;
  return byte;
}

void SerialLine::finish_sending(ID id) {
  if (!is_driving_) return;
  if (!board::uart_idle(id)) {
    board::uart_watch_idle(id, baud_ != 0 ? baud_ : HINOKI_BAUD);
    return;
  }
  is_driving_ = false;
  Pin(direction_pin_).write(false);
}

void SerialLine::close() {
  // It stays low, since a floating enable could drive the line.
  if (has_direction_pin_) take_pin(direction_pin_, PinUse::none, HINOKI_PIN_OUTPUT);
  has_direction_pin_ = is_driving_ = false;
  frame_distance_ = 0;
  if (id() != CONSOLE_PORTID) baud_ = 0;
  errors_ = {};
}

int line_receive(ID id, const Ring& ring) { return SerialLine::with_id(id).receive(id, ring); }
void line_wake_reader(ID id, unsigned buffered) { SerialLine::with_id(id).wake_reader(buffered); }
void line_prepare_to_send(ID id) { SerialLine::with_id(id).prepare_to_send(); }
void line_finish_sending(ID id) { SerialLine::with_id(id).finish_sending(id); }
void line_close(ID id) { SerialLine::with_id(id).close(); }

}  // namespace hinoki::services

using namespace hinoki;
using namespace hinoki::services;

ER hinoki_serial_open(ID port, const HinokiSerialFormat* format) noexcept {
  if (const ER error = check_port(port, TMO_FEVR)) return error;
  HinokiSerialFormat whole = *format;
  if (const ER error = complete(whole)) return error;
  return SerialLine::with_id(port).open(whole);
}

ER hinoki_serial_set_format(ID port, const HinokiSerialFormat* format) noexcept {
  if (const ER error = check_running_port(port)) return error;
  HinokiSerialFormat whole = *format;
  if (const ER error = complete(whole)) return error;
  return SerialLine::with_id(port).set_format(whole);
}

ER hinoki_serial_close(ID port) noexcept {
  if (const ER error = check_port(port, TMO_FEVR)) return error;
  const runtime::DispatchLock whole;
  if (const ER error = SerialPort::with_id(port).close()) return error;
  const MaskedScope masked;
  if (port != CONSOLE_PORTID) board::uart_close(port);
  return E_OK;
}

ER hinoki_serial_set_direction_pin(ID port, unsigned pin) noexcept {
  static_cast<void>(+hinoki_rs485_cfg);
  if (const ER error = check_running_port(port)) return error;
  return SerialLine::with_id(port).set_direction_pin(pin);
}

ER_UINT hinoki_serial_read(ID port, void* buffer, size_t size, TMO limit) noexcept {
  if (const ER error = check_running_port(port, limit)) return error;
  return SerialLine::with_id(port).read(static_cast<uint8_t*>(buffer), size, Limit(limit), false);
}

ER_UINT hinoki_serial_read_frame(ID port, void* buffer, size_t size, TMO limit) noexcept {
  if (const ER error = check_running_port(port, limit)) return error;
  return SerialLine::with_id(port).read(static_cast<uint8_t*>(buffer), size, Limit(limit), true);
}

ER_UINT hinoki_serial_write(ID id, const void* bytes, size_t size, TMO milliseconds) noexcept {
  if (const ER error = check_running_port(id, milliseconds)) return error;
  if (size == 0) return 0;
  const Limit limit(milliseconds);
  SerialPort& port = SerialPort::with_id(id);
  const char* const text = static_cast<const char*>(bytes);
  // Each line end may become two bytes.
  const size_t most = port.has(IOCTL_CRLF) ? Ring::capacity / 2 : Ring::capacity;
  if (size <= most) {
    const ER error = port.write_whole(text, size, nullptr, milliseconds);
    return error != E_OK ? error : static_cast<ER_UINT>(size);
  }
  const runtime::RoutineHold hold;
  SerialPort::Turn turn(port);
  ER error = turn.take(milliseconds);
  size_t written = 0;
  while (error == E_OK && written < size) {
    const size_t count = size - written < most / 2 ? size - written : most / 2;
    error = port.write_whole(text + written, count, nullptr, limit.left());
    if (error == E_OK) written += count;
  }
  return written != 0 ? static_cast<ER_UINT>(written) : error;
}

ER hinoki_serial_drain(ID port, TMO limit) noexcept {
  if (const ER error = check_running_port(port, limit)) return error;
  return SerialLine::with_id(port).drain(Limit(limit));
}

ER hinoki_serial_errors(ID port, HinokiSerialErrors* errors) noexcept {
  if (const ER error = check_running_port(port)) return error;
  *errors = SerialLine::with_id(port).errors();
  return E_OK;
}

extern "C" void hinoki_rs485_handler(VP_INT /*interrupt*/) {
  board::uart_acknowledge_idle();
  for (ID id = 1; id <= TNUM_PORT; ++id) SerialPort::with_id(id).handle_interrupt();
}
#endif
