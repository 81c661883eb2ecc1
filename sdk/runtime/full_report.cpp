// The report of crash_report = "full". The host's runner reads its lines to add a backtrace.

#include <hinoki/board.h>
#include <hinoki/fault.h>
#include <hinoki/report.h>

#include "context.h"
#include "crash_record.h"
#include "kernel/tables.h"
#include "report.h"
#include "report_output.h"
#include "services/console.h"

#if HINOKI_CRASH_REPORT_FULL

extern "C" char hinoki_system_stack_top[];

namespace hinoki::runtime {
namespace {

constexpr size_t most_stack_words = 128;

struct Report {
  const char* const* cause;
  size_t cause_parts;
  CallSite site;             // zeros if unknown
  const HinokiFault* fault;  // or null
  bool in_handler;
  bool prints_log;
  // Filled in before the kernel stops.
  Phase phase;
  unsigned task;
};

// Static, because the stack that it came from may have overflowed.
Report current_report;

[[gnu::cold]] void put_register(unsigned number, uint32_t value) {
  put_text(" ");
  put_text(Decimal(number).text());
  put_hex("=", value);
}

// Returns 0 for an address that is on neither of the stacks in use.
[[gnu::cold]] uintptr_t top_of_stack_at(uintptr_t sp, unsigned task) {
  const void* bottom = hinoki_system_stack;
  const void* top = hinoki_system_stack_top;
  const auto holds_sp = [&] {
    return sp >= reinterpret_cast<uintptr_t>(bottom) && sp < reinterpret_cast<uintptr_t>(top);
  };
  if (!holds_sp() && task != system_context) {
    bottom = hinoki_task_configs[task]->stack;
    top = hinoki_task_configs[task]->stack_top;
  }
  return holds_sp() && sp % alignof(uint32_t) == 0 ? reinterpret_cast<uintptr_t>(top) : 0;
}

[[gnu::cold]] void put_machine_state(const Report& report) {
  begin_line("pc");
  put_hex(" 0x", report.site.pc);
  begin_line("registers");
  if (report.fault != nullptr) {
    for (int i = 0; i < report.fault->register_count; ++i) {
      put_register(i, report.fault->registers[i]);
    }
  } else {
    put_register(__builtin_dwarf_sp_column(), report.site.sp);
  }

  const uintptr_t top = top_of_stack_at(report.site.sp, report.task);
  uintptr_t address = report.site.sp;
  for (size_t i = 0; i < most_stack_words && address + 4 <= top; ++i, address += 4) {
    if (i % 8 == 0) {
      begin_line("stack");
      put_hex(" 0x", address);
      put_text(":");
    }
    put_hex(" ", *reinterpret_cast<const uint32_t*>(address));
  }
}

[[gnu::cold]] const char* describe_place(const Report& report) {
  if (report.phase == Phase::start_up) return "during start-up";
  if (report.phase == Phase::shutdown) return "during shutdown";
  if (report.in_handler) return "in a handler";
  return report.task == system_context ? "while idle" : nullptr;
}

[[gnu::cold]] void put_report(const Report& report, const char* place, const char* task) {
  begin_line(nullptr);
  for (size_t i = 0; i < report.cause_parts; ++i) put_text(report.cause[i]);
  if (report.fault != nullptr && report.fault->detail != nullptr) {
    put_text(", ");
    put_text(report.fault->detail);
    put_hex(" 0x", report.fault->detail_value);
  }
  begin_line(place != nullptr ? place : "in task ");
  put_text(task);
  if (report.site.sp != 0) put_machine_state(report);
  end_report();
}

[[noreturn, gnu::cold]] void finish_report(void* /*unused*/) {
  const Report& report = current_report;
  stop_kernel();
  const char* const place = describe_place(report);
  const char* const task = place == nullptr ? hinoki_task_names[report.task] : nullptr;
  record_crash(report.cause, report.cause_parts, task, report.site.pc);

  hinoki_console_flush();
  // A record's strings may be what is broken; the second report then skips them.
  if (report.prints_log && hinoki_reports_begun == 1) hinoki_log_flush();
  put_report(report, place, task);
  stop_after_report();
}

// Returns the report, blank, with interrupts masked.
[[gnu::cold, gnu::noinline]] Report& begin_report(const char* const* cause, size_t parts) {
  count_report();
  Report& report = current_report;
  report.cause = cause;
  report.cause_parts = parts;
  report.site = {};
  report.fault = nullptr;
  report.in_handler = in_handler();
  report.prints_log = true;
  report.phase = phase();
  report.task = running_task();
  return report;
}

}  // namespace

// GCC 12 overlooks a pointer that escapes in a function that never returns. If it looked into this
// one, it would drop its callers' stores to `parts`.
[[gnu::cold, gnu::noipa]] void report_at(CallSite site, const char* const* parts,
                                         size_t count) noexcept {
  begin_report(parts, count).site = site;
  hinoki_leave_task_stack(finish_report, nullptr);
}

[[gnu::cold]] void report_abort(CallSite site) noexcept {
  static constexpr const char* cause = "abort";
  Report& report = begin_report(&cause, 1);
  report.site = site;
  report.prints_log = false;
  hinoki_leave_task_stack(finish_report, nullptr);
}

extern "C" {

[[gnu::cold]] void hinoki_report_fault(const HinokiFault* fault) {
  Report& report = begin_report(&fault->cause, 1);
  report.site = {fault->pc, fault->sp};
  report.fault = fault;
  report.in_handler = fault->in_handler != 0;
  hinoki_leave_task_stack(finish_report, nullptr);
}

[[gnu::cold]] void hinoki_report_stack_overflow(int task) {
  static const char* cause[2];
  cause[0] = task != 0 ? "stack overflow: the stack of task " : "stack overflow: the system stack";
  cause[1] = task != 0 ? hinoki_task_names[task - 1] : nullptr;
  Report& report = begin_report(cause, 2);
  report.in_handler = task == 0;
  report.prints_log = false;  // the overflow may have run over the records
  if (task != 0) report.task = task - 1;
  hinoki_leave_task_stack(finish_report, nullptr);
}

}  // extern "C"
}  // namespace hinoki::runtime

#endif
