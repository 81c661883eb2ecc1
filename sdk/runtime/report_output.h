// What the full and the brief report share. They print by polling from the system stack, and trust
// neither the heap nor any lock.
#pragma once

#include <hinoki/board.h>
#include <hinoki/fault.h>
#include <hinoki/report.h>
#include <hinoki/trace.h>

#include "context.h"
#include "services/console.h"

namespace hinoki::runtime {

// `hinoki run` reads this.
extern "C" {
inline unsigned char hinoki_reports_begun;
}

// Masks interrupts. A report may cause a second one, but a third just halts.
inline void count_report() {
  hinoki_mask_all();
  if (++hinoki_reports_begun > 2) hinoki_halt(1);
}

[[gnu::cold, gnu::noinline]] inline void put_text(const char* text) {
  for (; text != nullptr && *text != '\0'; ++text) {
    // A line break in what() would end the report's line.
    hinoki_board_put(static_cast<unsigned char>(*text) < ' ' ? ' ' : *text);
  }
}

[[gnu::cold, gnu::noinline]] inline void begin_line(const char* text) {
  hinoki_board_put('\r');
  hinoki_board_put('\n');
  put_text("!! ");
  put_text(text);
}

[[gnu::cold, gnu::noinline]] inline void put_hex(const char* prefix, uint32_t value) {
  put_text(prefix);
  for (int shift = 28; shift >= 0; shift -= 4) {
    hinoki_board_put("0123456789abcdef"[(value >> shift) & 15]);
  }
}

inline void end_report() {
  begin_line("end");
  hinoki_board_put('\r');
  hinoki_board_put('\n');
  hinoki_board_drain();
}

[[noreturn, gnu::always_inline]] inline void stop_after_report() {
  hinoki_trace_dump();

#if HINOKI_AFTER_REPORT_RESET
  hinoki_board_reset();
#elif HINOKI_AFTER_REPORT_HOOK
  if (hinoki_reports_begun == 1) hinoki_after_report(hinoki_last_crash());
  hinoki_console_flush();
#endif
  hinoki_halt(1);
}

}  // namespace hinoki::runtime
