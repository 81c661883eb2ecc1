// The ways into a report. full_report.cpp or brief_report.cpp makes it, as crash_report says.

#include "report.h"

#include <hinoki/report.h>

namespace hinoki::runtime {

// By subtraction, since a division routine would be linked for this alone.
[[gnu::cold]] Decimal::Decimal(uint32_t value) noexcept {
  static constexpr uint32_t powers[] = {1000000000, 100000000, 10000000, 1000000, 100000,
                                        10000,      1000,      100,      10,      1};
  char* next = digits_;
  for (const uint32_t power : powers) {
    char digit = '0';
    for (; value >= power; value -= power) ++digit;
    if (digit != '0' || next != digits_ || power == 1) *next++ = digit;
  }
  *next = '\0';
}

extern "C" {

[[gnu::cold, gnu::noinline]] void hinoki_report(const char* cause) {
  report_at(call_site(), &cause, 1);
}

[[gnu::cold, gnu::noinline]] void hinoki_report_parts(const char* const* parts, size_t count) {
  report_at(call_site(), parts, count);
}

// newlib's would link fprintf.
[[noreturn, gnu::weak, gnu::cold]] void __assert_func(const char* file, int line,
                                                      const char* /*function*/,
                                                      const char* condition) {
  const Decimal number(line);
  const char* const cause[] = {"assertion failed: ", condition, " (", file, ":",
                               number.text(),        ")"};
  report_at(call_site(), cause, sizeof cause / sizeof *cause);
}

}  // extern "C"
}  // namespace hinoki::runtime
