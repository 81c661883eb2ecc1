// The reports of an app with no kernel, which have room for the cause alone.
#include <hinoki/bare.h>
#include <hinoki/board.h>
#include <hinoki/fault.h>
#include <hinoki/report.h>

#include "runtime/no_unwinder.cpp"
#include "services/watchdog.h"

extern "C" {

[[gnu::cold]] void hinoki_print(const char* text) {
  for (; *text; ++text) {
    if (*text == '\n') hinoki_board_put('\r');
    hinoki_board_put(*text);
  }
}

void hinoki_report(const char* cause) {
  hinoki::board::take_over_watchdog();
  hinoki_print("!! ");
  hinoki_print(cause);
  hinoki_print("\n!! end\n");
  hinoki_board_drain();
  hinoki_halt(1);
}

[[noreturn]] void hinoki_bare_fault() { hinoki_report("CPU fault"); }

[[noreturn, gnu::weak]] void abort() { hinoki_report("abort was called"); }

[[noreturn]] void __cxa_pure_virtual() { hinoki_report("a pure virtual function was called"); }

[[noreturn]] void __assert_func(const char*, int, const char*, const char* condition) {
  hinoki::board::take_over_watchdog();
  hinoki_print("assertion failed: ");
  hinoki_print(condition);
  hinoki_print("\n");
  abort();
}
}
