#include "shutdown.h"

#include <hinoki/fault.h>
#include <hinoki/trace.h>
#include <signal.h>
#include <stdlib.h>
#include <t_services.h>

#include "context.h"
#include "kernel/tables.h"
#include "report.h"
#include "services/console.h"
#include "signals.h"
#include "task_end.h"

namespace hinoki::runtime {

extern "C" {
extern const Procedure __fini_array_start[], __fini_array_end[];

void _fini();
[[gnu::weak]] void software_term_hook();
[[noreturn]] void _exit(int status);

// Weak, since old programs define it as often as they declare it.
[[gnu::weak]] Procedure _atabort;
}

ShutdownHooks shutdown_hooks;

namespace {

int exit_status;
unsigned exiting_context;
CallSite abort_site;  // zeros unless abort has called _exit

[[noreturn, gnu::cold]] void flush_and_exit(int status) {
  if (shutdown_hooks.flush_streams != nullptr) shutdown_hooks.flush_streams();
  _exit(status);
}

[[gnu::cold]] void run_exit_functions() {
  do {
    run_end_step(EndStep::thread_local_objects, system_context, false);
  } while (run_next_exit_function());
}

[[noreturn, gnu::cold]] void clean_up(void* /*unused*/) {
  if (HINOKI_STACK_CHECK) kernel::check_stack_guards();
  // Only a handler can have interrupted the allocator.
  if (in_handler() && hinoki_kernel.dispatch_holds != 0 && shutdown_hooks.abandon_heap != nullptr) {
    shutdown_hooks.abandon_heap();
  }
  stop_kernel();
  hinoki_log_flush();
  if (shutdown_hooks.take_over_line != nullptr) shutdown_hooks.take_over_line(exiting_context);

  hinoki_run_termination_routines();
  if (software_term_hook != nullptr) software_term_hook();
  run_exit_functions();
  for (const Procedure* next = __fini_array_end; next != __fini_array_start;) (*--next)();
  _fini();  // runs .dtors, where the compiler uses that
  run_exit_functions();
  flush_and_exit(exit_status);
}

[[noreturn, gnu::cold]] void shut_down(int status) {
  if (phase() == Phase::shutdown) flush_and_exit(status);
  if (may_wait()) run_end_step(EndStep::thread_local_objects, context_index(), false);
  hinoki_mask_all();
  exit_status = status;
  exiting_context = context_index();
  hinoki_leave_task_stack(clean_up, nullptr);
}

}  // namespace

extern "C" {

[[gnu::weak, gnu::cold]] void kernel_exit() noexcept { shut_down(0); }

[[gnu::weak, gnu::cold]] void exit(int status) {
  if (phase() == Phase::start_up) flush_and_exit(status);
  shut_down(status);
}

[[gnu::weak, gnu::cold]] void _exit(int status) {
  if (abort_site.sp != 0) report_abort(abort_site);
  hinoki_mask_all();
  exit_status = status;
  hinoki_leave_task_stack(
      [](void* /*unused*/) {
        if (HINOKI_STACK_CHECK) kernel::check_stack_guards();
        stop_kernel();
        hinoki_log_flush();
        hinoki_console_flush();
        hinoki_trace_dump();
        hinoki_halt(exit_status);
      },
      nullptr);
}

[[gnu::weak, gnu::cold]] void kernel_abort() noexcept {
  report_abort(abort_site.sp != 0 ? abort_site : call_site());
}

[[gnu::weak, gnu::cold]] void abort() {
  deliver_signal(SIGABRT);
  // The hook may itself abort.
  if (const Procedure hook = _atabort; hook != nullptr) {
    _atabort = nullptr;
    hook();
  }
  abort_site = call_site();
  if (phase() == Phase::running) kernel_abort();
  _exit(1);
}

}  // extern "C"
}  // namespace hinoki::runtime
