// The report of crash_report = "brief": the cause and the address, in as little code as will do.

#include "crash_record.h"
#include "kernel/tables.h"
#include "report.h"
#include "report_output.h"

#if HINOKI_CRASH_REPORT_BRIEF

namespace hinoki::runtime {
namespace {

struct Report {
  const char* const* cause;
  size_t cause_parts;
  uintptr_t pc;  // 0 if unknown
};

[[noreturn]] void finish_report(void* argument) {
  const Report& report = *static_cast<const Report*>(argument);
  stop_kernel();
  record_crash(report.cause_parts != 0 ? report.cause[0] : nullptr, report.pc);
  hinoki_console_report(&report);
  stop_after_report();
}

}  // namespace

[[gnu::cold, gnu::noinline]] void report_at(CallSite site, const char* const* parts,
                                            size_t count) noexcept {
  count_report();
  Report report{parts, count, site.pc};
  hinoki_leave_task_stack(finish_report, &report);
}

[[gnu::cold]] void report_abort(CallSite site) noexcept {
  static constexpr const char* cause = "abort";
  report_at(site, &cause, 1);
}

extern "C" {

[[gnu::cold]] void hinoki_print_brief_report(const void* argument) {
  const Report& report = *static_cast<const Report*>(argument);
  begin_line(nullptr);
  for (size_t i = 0; i < report.cause_parts; ++i) put_text(report.cause[i]);
  if (report.pc != 0) {
    begin_line("pc");
    put_hex(" 0x", report.pc);
  }
  end_report();
}

[[gnu::cold]] void hinoki_report_fault(const HinokiFault* fault) {
  report_at({fault->pc, 0}, &fault->cause, 1);
}

// The address is that of the task's function, which tells whose stack it is.
[[gnu::cold]] void hinoki_report_stack_overflow(int task) {
  static constexpr const char* cause = "stack overflow";
  const auto entry = task != 0 ? hinoki_task_configs[task - 1]->entry : nullptr;
  const uintptr_t address = reinterpret_cast<uintptr_t>(entry) & ~uintptr_t{1};
  report_at({address, address}, &cause, 1);
}

}  // extern "C"
}  // namespace hinoki::runtime

#endif
