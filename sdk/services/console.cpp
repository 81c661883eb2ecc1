#include "services/console.h"

#include <hinoki/board.h>
#include <serial.h>
#include <t_config.h>

#include "kernel/runtime_support.h"
#include "services/console_driver.h"
#include "services/devices.h"
#include "services/watchdog.h"

namespace hinoki::services {
namespace {

// The rest of the text that is being polled out. A handler that prints finishes it first, so lines
// stay whole although interrupts are on.
struct PolledText {
  const char* next;
  const char* end;
  bool return_sent;
} polled_text;

bool last_read_was_return;

bool console_has(UINT flag) { return console_driver == nullptr || !console_driver->lacks(flag); }
bool can_use_driver() { return console_driver != nullptr && kernel::may_wait(); }

// Call masked. Returns false once nothing is left to send.
bool console_output_step() {
  if (polled_text.next == polled_text.end) {
    return console_driver != nullptr && console_driver->drain_step(CONSOLE_PORTID);
  }
  const char byte = *polled_text.next;
  const bool needs_return = byte == '\n' && !polled_text.return_sent && console_has(IOCTL_CRLF);
  if (board::send_polled(CONSOLE_PORTID, needs_return ? '\r' : byte)) {
    polled_text.return_sent = needs_return;
    if (!needs_return) ++polled_text.next;
  }
  return true;
}

void write_polled(const char* text, size_t size) {
  // The text must not vanish with a task that another terminates.
  const bool from_task = kernel::in_task();
  if (from_task) kernel::hold_dispatch();
  for (;;) {
    const board::MaskedScope masked;
    if (console_output_step()) continue;
    polled_text = {text, text + size, false};
    break;
  }
  finish_console_output();
  if (from_task) kernel::release_dispatch();
}

int read_available() {
  const int buffered = console_driver != nullptr ? console_driver->read_buffered() : -1;
  return buffered >= 0 || can_use_driver() ? buffered : hinoki_board_get();
}

// Negative if rel_wai ended the wait.
int read_waiting() {
  if (can_use_driver()) return console_driver->read();
  for (;;) {
    if (const int byte = read_available(); byte >= 0) return byte;
  }
}

}  // namespace

void finish_console_output() {
  for (;;) {
    const board::MaskedScope masked;
    if (!console_output_step()) return;
  }
}

void put_console_text(char byte) {
  if (byte == '\n') hinoki_board_put('\r');
  hinoki_board_put(byte);
}

}  // namespace hinoki::services

void hinoki_console_write(const char* text, size_t size) {
  using namespace hinoki::services;
  if (can_use_driver()) {
    console_driver->write(text, size);
  } else {
    write_polled(text, size);
  }
}

size_t hinoki_console_read(char* buffer, size_t size) {
  using namespace hinoki::services;
  size_t count = 0;
  while (count < size && (count == 0 || buffer[count - 1] != '\n')) {
    const int byte = count == 0 ? read_waiting() : read_available();
    if (byte < 0) break;
    const bool ends_pair = byte == '\n' && last_read_was_return;
    last_read_was_return = byte == '\r';
    if (!ends_pair) buffer[count++] = last_read_was_return ? '\n' : static_cast<char>(byte);
  }
  if (console_has(IOCTL_ECHO)) hinoki_console_write(buffer, count);
  return count;
}

void hinoki_console_flush() {
  using namespace hinoki::services;
  finish_console_output();
  hinoki_board_drain();
  if (console_driver == nullptr) return;
  for (ID port = 1; port <= TNUM_PORT; ++port) {
    bool was_busy = false;
    for (;; was_busy = true) {
      const hinoki::board::MaskedScope masked;
      if (!console_driver->drain_step(port)) break;
    }
    while (was_busy && !hinoki::board::uart_idle(port)) {
    }
  }
}

#if HINOKI_CRASH_REPORT_BRIEF
void hinoki_console_report(const void* report) {
  if (hinoki::services::console_driver == nullptr) return;
  hinoki_console_flush();
  hinoki_print_brief_report(report);
}
#endif
