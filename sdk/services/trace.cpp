// The trace recorder: a ring of the newest events, printed as text so that any console carries it.
#include <hinoki/trace.h>

#if HINOKI_TRACE
#include <hinoki/board.h>

#include "kernel/runtime_support.h"
#include "services/console.h"
#include "services/devices.h"
#include "services/watchdog.h"

namespace hinoki::tracing {
namespace {

struct Record {
  uint32_t microseconds;
  uint8_t event;
  uint8_t call;
  uint16_t argument;
};

Record ring[HINOKI_TRACE_RECORDS];
unsigned next_slot;
uint32_t recorded;
bool duration_is_over;

void print(const char* text) {
  while (*text != '\0') hinoki_board_put(*text++);
}

void print_hex(uint32_t value) {
  for (int shift = 28; shift >= 0; shift -= 4) {
    hinoki_board_put("0123456789abcdef"[value >> shift & 0xf]);
  }
}

}  // namespace
}  // namespace hinoki::tracing

void hinoki_trace_record(HinokiTraceEvent event, unsigned call, int argument) {
  using namespace hinoki::tracing;
  const hinoki::board::MaskedScope masked;
  if (duration_is_over) return;
  const uint32_t milliseconds = hinoki_kernel.ticks - static_cast<uint32_t>(HINOKI_INITIAL_TICKS);
  if (HINOKI_TRACE_DURATION != 0 && milliseconds + 1 > HINOKI_TRACE_DURATION) {
    hinoki_trace_dump();
    duration_is_over = true;
    return;
  }
  // The tasks are made ready before the timer starts.
  const uint32_t fraction = hinoki::kernel::is_running() ? hinoki::board::tick_microseconds() : 0;
  ring[next_slot] = {milliseconds * 1000 + fraction, static_cast<uint8_t>(event),
                     static_cast<uint8_t>(call), static_cast<uint16_t>(argument)};
  if (++next_slot == HINOKI_TRACE_RECORDS) next_slot = 0;
  ++recorded;
}

void hinoki_trace_dump() {
  using namespace hinoki::tracing;
  const hinoki::board::MaskedScope masked;
  if (recorded == 0) return;
  const hinoki::board::WatchdogScope fed;
  hinoki_console_flush();
  const bool wrapped = recorded > HINOKI_TRACE_RECORDS;
  const unsigned kept = wrapped ? HINOKI_TRACE_RECORDS : recorded;
  print("\r\n~~ trace 1 " HINOKI_BOARD_NAME " ");
  print_hex(kept);
  print(" ");
  print_hex(recorded - kept);
  for (unsigned task = 0; task < hinoki::kernel::task_count; ++task) {
    print("\r\n~~ task ");
    print(hinoki_task_names[task]);
  }
  for (const HinokiTracedHandler* each = hinoki_traced_handlers; each->name != nullptr; ++each) {
    print("\r\n~~ handler ");
    print_hex(each->number);
    print(" ");
    print(each->name);
  }
  unsigned slot = wrapped ? next_slot : 0;
  for (unsigned count = 0; count < kept; ++count) {
    const Record& record = ring[slot];
    print(count % 4 == 0 ? "\r\n~~ events " : " ");
    print_hex(record.microseconds);
    print_hex(uint32_t{record.event} << 24 | uint32_t{record.call} << 16 | record.argument);
    if (++slot == HINOKI_TRACE_RECORDS) slot = 0;
  }
  print("\r\n~~ end\r\n");
  hinoki_board_drain();
  recorded = next_slot = 0;
}
#endif
