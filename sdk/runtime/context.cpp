#include "context.h"

#include <hinoki/report.h>

#include "services/watchdog.h"
#include "task_end.h"

namespace hinoki::runtime {

bool shutdown_has_begun;
bool (*is_unwinding)();
int (*exchange_library_state)(const int*);
EndAction end_actions[static_cast<unsigned>(EndStep::count)];
const EndSteps* enrolled_end_steps;

namespace {

uint16_t routine_holds[context_count];

[[gnu::cold]] void run_all_end_steps(const kernel::Task& task, bool terminated) {
  for (unsigned step = 0; step < static_cast<unsigned>(EndStep::count); ++step) {
    // The task's end enables dispatch and interrupts again.
    if (step == static_cast<unsigned>(EndStep::thread) && !terminated) kernel::disable_dispatch();
    if (step == static_cast<unsigned>(EndStep::forget_stop)) hinoki_kernel.cpu.mask();
    run_end_step(static_cast<EndStep>(step), kernel::index_of(task), terminated);
  }
}

// Returns masked. So a task that finds no step is dormant before another can enrol one for it, as
// request_stop does.
[[gnu::always_inline]] inline void end_runtime_state(const kernel::Task& task, bool terminated) {
  hinoki_kernel.cpu.mask();
  if (const EndSteps* const steps = enrolled_end_steps) {
    hinoki_kernel.cpu.unmask();
    steps->run_all(task, terminated);
  }
  if (kernel::has_exception_routines) routine_holds[kernel::index_of(task)] = 0;
}

}  // namespace

constexpr EndSteps end_steps{end_actions, run_all_end_steps};

void stop_kernel() {
  board::take_over_watchdog();
  kernel::stop();
  shutdown_has_begun = true;
}

[[gnu::noinline]] void lock_dispatch() noexcept { kernel::hold_dispatch(); }
[[gnu::noinline]] void unlock_dispatch() noexcept { kernel::release_dispatch(); }

void add_routine_hold() noexcept { ++routine_holds[context_index()]; }

void drop_routine_hold() noexcept {
  if (--routine_holds[context_index()] == 0 && kernel::running_task().exceptions_enabled) {
    kernel::retry_exception_routine();
  }
}

extern "C" {

bool hinoki_exception_routine_must_wait() {
  return routine_holds[running_task()] != 0 || (is_unwinding != nullptr && is_unwinding());
}

int hinoki_exception_routine_begins() {
  return exchange_library_state != nullptr ? exchange_library_state(nullptr) : 0;
}

void hinoki_exception_routine_ends(int saved) {
  if (exchange_library_state != nullptr) exchange_library_state(&saved);
}

void hinoki_task_exiting() {
  if (kernel::has_exception_routines) dis_tex();
  end_runtime_state(kernel::running_task(), false);
}

void hinoki_task_terminated(ID task) { end_runtime_state(hinoki_tasks[task - 1], true); }

[[gnu::cold]] void hinoki_misplaced_task_exit() {
  if (!kernel::in_task()) hinoki_report("ext_tsk was called outside a task");
  if (HINOKI_CRASH_REPORT_BRIEF) return;
  const bool locked = (hinoki_kernel.context & kernel::cpu_locked) != 0;
  hinoki_log_warning(locked ? "ext_tsk was called with the CPU locked."
                            : "ext_tsk was called with dispatch disabled.");
}

}  // extern "C"
}  // namespace hinoki::runtime
