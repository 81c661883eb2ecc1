#include "services/serial_port.h"

#include "services/console_driver.h"
#include "services/devices.h"
#include "services/gdb/under_stub.h"
#include "services/serial_line.h"
#include "services/watchdog.h"

namespace hinoki::services {
namespace {

static_assert(TNUM_PORT <= HINOKI_SERIAL_PORT_LIMIT, "the board has fewer than serial_ports ports");
static_assert(TNUM_PORT >= CONSOLE_PORTID, "serial_ports must reach the console's port");

constexpr char xon = 0x11;
constexpr char xoff = 0x13;
constexpr unsigned xoff_level = 192;
constexpr unsigned xon_level = 128;
// A program that only uses the standard streams puts no XON or XOFF into its output.
constexpr UINT console_flags = IOCTL_ECHO | IOCTL_CRLF | IOCTL_FCSND;
constexpr UINT opening_flags = console_flags | IOCTL_FCRCV;

constinit SerialPort serial_ports[TNUM_PORT];

// The GDB stub has the console's interrupts. Output is then polled, which also means that it has
// all appeared when the program stops, and a reader looks for input at this interval.
constexpr TMO stub_input_period = 10;
bool belongs_to_stub(ID port) { return HINOKI_GDB_STUB && port == CONSOLE_PORTID; }

// The first line, or as much of it as fits the buffer. Polled output can come between pieces.
size_t piece_size(const char* text, size_t size) {
  size_t count = 0;
  while (count < size && count < Ring::capacity - 1 && text[count++] != '\n') {
  }
  return count;
}

}  // namespace

SerialPort::Turn::~Turn() {
  if (!taken_) return;
  const kernel::CriticalSection section;
  kernel::unlock_mutex(port_.long_writer_);
}

ER SerialPort::Turn::take(TMO limit) {
  const kernel::CriticalSection section;
  // The owner may be here again from its own exception routine.
  if (port_.long_writer_.owner == &kernel::running_task()) return E_OK;
  const ER result = kernel::lock_mutex(port_.long_writer_, limit);
  taken_ = result == E_OK;
  return result;
}

SerialPort& SerialPort::with_id(ID id) { return serial_ports[id - 1]; }

ID SerialPort::id() const {
  ID number = 1;
  while (number < TNUM_PORT && &with_id(number) != this) ++number;
  return number;
}

void SerialPort::start() {
  const board::MaskedScope masked;
  if (running_) return;
  running_ = true;
  flags_ = console_flags;
  if (!belongs_to_stub(id())) board::uart_open(id());
  update();
}

ER SerialPort::open() {
  const board::MaskedScope masked;
  if (open_) return E_OBJ;
  open_ = true;
  start();
  return set_flags(opening_flags);
}

ER SerialPort::close() {
  {
    const board::MaskedScope masked;
    if (!open_) return E_OBJ;
    open_ = running_ = stopped_by_peer_ = peer_should_stop_ = false;
    room_wanted_ = 0;
    to_send_.clear();
    received_.clear();
    if (!belongs_to_stub(id())) board::uart_set_interrupts(id(), false, false);
    if constexpr (has_serial_lines) line_close(id());
  }
  const kernel::NestedCriticalSection section;
  room_made_.wake_all();
  byte_received_.wake_all();
  if constexpr (has_serial_lines) line_wake_reader(id(), Ring::capacity);
  return E_OK;
}

ER SerialPort::set_flags(UINT flags) {
  const board::MaskedScope masked;
  if (!open_) return E_OBJ;
  flags_ = flags;
  if (!has(IOCTL_FCSND)) stopped_by_peer_ = false;
  update();
  return E_OK;
}

ER SerialPort::count_buffered(T_SERIAL_RPOR& counts) const {
  const board::MaskedScope masked;
  if (!open_) return E_OBJ;
  counts = {received_.size(), to_send_.size()};
  return E_OK;
}

size_t SerialPort::room_needed(const char* text, size_t size) const {
  size_t needed = size;
  if (has(IOCTL_CRLF)) {
    for (size_t index = 0; index < size; ++index) needed += text[index] == '\n' ? 1 : 0;
  }
  return needed;
}

// On success, dispatch is held.
ER SerialPort::wait_for_room(size_t needed, bool& waited, TMO limit) {
  // Only the serial driver gives one.
  if (!has_serial_lines) limit = TMO_FEVR;
  const kernel::CriticalSection section;
  for (;;) {
    if (!running_) return E_OBJ;
    ER result = E_OK;
    if (long_writer_.owner != nullptr && long_writer_.owner != &kernel::running_task()) {
      result = kernel::lock_mutex(long_writer_, limit);
      if (result == E_OK) kernel::unlock_mutex(long_writer_);
    } else if (room_wanted_ != 0 || to_send_.room() < needed) {
      if (limit == TMO_POL) return E_TMOUT;
      if (needed > room_wanted_) room_wanted_ = needed;
      waited = true;
      result = room_made_.wait(limit);
    } else {
      kernel::hold_dispatch();
      return E_OK;
    }
    if (result != E_OK) return result;
  }
}

ER SerialPort::write_whole(const char* text, size_t size, bool* pending, TMO limit) {
  const size_t needed = room_needed(text, size);
  bool waited = false;
  const size_t reserved = needed < Ring::capacity ? needed : Ring::capacity;
  if (const ER result = wait_for_room(reserved, waited, limit)) return result;
  uint8_t end = 0;
  {
    const board::MaskedScope masked;
    end = to_send_.end();
  }
  // Interrupts stay on while this copies. The flags may have changed during the wait, so a CR is
  // added only while the room for it was reserved.
  size_t stored = 0;
  size_t returns = needed <= Ring::capacity ? needed - size : 0;
  for (size_t index = 0; index < size; ++index) {
    const char byte = text[index];
    if (byte == '\n' && returns != 0) {
      --returns;
      to_send_.store(end + stored++, '\r');
    }
    to_send_.store(end + stored++, byte);
  }
  {
    const board::MaskedScope masked;
    to_send_.publish(stored);
    if (pending != nullptr) *pending = false;
    update();
  }
  if (belongs_to_stub(id())) finish_console_output();
  kernel::release_dispatch();
  // Writers that woke with this one get their turn before it can fill the buffer again.
  if (waited) rot_rdq(TPRI_SELF);
  return E_OK;
}

ER_UINT SerialPort::write(const char* text, size_t size) {
  if (size == 0) return 0;
  if (size <= Ring::capacity && room_needed(text, size) <= Ring::capacity) {
    const ER result = write_whole(text, size);
    return result == E_OK ? static_cast<ER_UINT>(size) : result;
  }
  Turn turn(*this);
  ER result = turn.take();
  size_t written = 0;
  while (result == E_OK && written < size) {
    const size_t count = piece_size(text + written, size - written);
    result = write_whole(text + written, count);
    if (result == E_OK) written += count;
  }
  return written != 0 ? static_cast<ER_UINT>(written) : result;
}

int SerialPort::read() {
  const kernel::CriticalSection section;
  for (;;) {
    if (!running_) return E_OBJ;
    if (const int byte = read_buffered(); byte >= 0) return byte;
    const ER result = byte_received_.wait(belongs_to_stub(id()) ? stub_input_period : TMO_FEVR);
    if (result != E_OK && result != E_TMOUT) return result;
  }
}

int SerialPort::read_buffered() {
  const board::MaskedScope masked;
  if (belongs_to_stub(id())) return gdb::take_input();
  if (received_.empty()) return -1;
  const uint8_t byte = received_.front();
  received_.pop();
  update();
  return byte;
}

bool SerialPort::drain_step() {
  if (to_send_.empty()) return false;
  // The interrupt stays enabled, and wakes the writers later.
  if (board::send_polled(id(), to_send_.front())) to_send_.pop();
  return true;
}

// With a full buffer, input is left in the UART, which loses nothing where the line itself can
// wait, as an emulator's does. But an XON must get through, and with no flow control the excess is
// dropped.
bool SerialPort::accepts_input() const {
  return received_.room() != 0 || stopped_by_peer_ || (open_ && !has(IOCTL_FCRCV));
}

void SerialPort::accept(char byte) {
  const bool obeys = has(IOCTL_FCSND);
  if (obeys && byte == xoff) {
    stopped_by_peer_ = true;
  } else if (obeys && (byte == xon || (stopped_by_peer_ && has(IOCTL_FCANY)))) {
    stopped_by_peer_ = false;
  } else if (received_.room() != 0) {
    received_.push(byte);
  }
}

bool SerialPort::has_more_to_send() const {
  return peer_should_stop_ != peer_was_stopped_ || (!stopped_by_peer_ && !to_send_.empty());
}

void SerialPort::send_next() {
  if constexpr (has_serial_lines) {
    if (has_more_to_send()) line_prepare_to_send(id());
  }
  if (peer_should_stop_ != peer_was_stopped_) {
    if (board::uart_send(id(), peer_should_stop_ ? xoff : xon)) {
      peer_was_stopped_ = peer_should_stop_;
    }
  } else if (!stopped_by_peer_ && !to_send_.empty() && board::uart_send(id(), to_send_.front())) {
    to_send_.pop();
  }
}

// Brings the flow control, the sender and the interrupts into line with the buffers.
void SerialPort::update() {
  if (belongs_to_stub(id())) return;
  if (!has(IOCTL_FCRCV) || received_.size() <= xon_level) {
    peer_should_stop_ = false;
  } else if (received_.size() >= xoff_level) {
    peer_should_stop_ = true;
  }
  send_next();
  const bool more_to_send = has_more_to_send();
  // Only the handler wakes writers, so it must run once more if this made their room.
  const bool writers_due = room_wanted_ != 0 && to_send_.room() >= room_wanted_;
  board::uart_set_interrupts(id(), accepts_input(), more_to_send || writers_due);
  if constexpr (has_serial_lines) {
    if (!more_to_send) line_finish_sending(id());
  }
}

void SerialPort::handle_interrupt() {
  if (!running_ || belongs_to_stub(id())) return;
  bool writers_due = false;
  {
    const board::MaskedScope masked;
    if (accepts_input()) {
      const int byte = has_serial_lines ? line_receive(id(), received_) : board::uart_receive(id());
      if (byte >= 0) accept(static_cast<char>(byte));
    }
    writers_due = room_wanted_ != 0 && to_send_.room() >= room_wanted_;
    if (writers_due) room_wanted_ = 0;
    update();
  }
  const kernel::CriticalSection section;
  if (writers_due) room_made_.wake_all();
  if (!received_.empty()) byte_received_.wake_all();
  if constexpr (has_serial_lines) line_wake_reader(id(), received_.size());
}

}  // namespace hinoki::services
