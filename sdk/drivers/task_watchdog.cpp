#include "drivers/chip.h"

#include <hinoki/drivers/task_watchdog.h>
#include <hinoki/report.h>

#include "kernel/tables.h"
#include "runtime/report.h"

namespace hinoki::drivers {
namespace {

struct WatchedTask {
  RELTIM timeout;  // 0 if it is not watched
  uint32_t last_fed;
};

// The board's own watchdog gets this, or its longest. An nRF51 stands still for 22 ms when it
// erases its flash.
constexpr uint32_t board_timeout = 100;
constexpr RELTIM longest_between_rounds = 10;

WatchedTask watched_tasks[kernel::task_count];
kernel::Timeout next_round;

[[noreturn, gnu::cold]] void report_late(unsigned index) {
  const runtime::Decimal timeout(watched_tasks[index].timeout);
  const char* const parts[] = {"task ", hinoki_task_names[index], " has not fed its watchdog for ",
                               timeout.text(), " ms"};
  hinoki_report_parts(parts, sizeof parts / sizeof parts[0]);
}

void make_round(kernel::Timeout& /*round*/) {
  hinoki_watchdog_feed();
  RELTIM delay = longest_between_rounds - 1;
  for (unsigned index = 0; index < kernel::task_count; ++index) {
    const WatchedTask& task = watched_tasks[index];
    if (task.timeout == 0) continue;
    const uint32_t hungry = hinoki_kernel.ticks - task.last_fed;
    if (hungry > task.timeout) report_late(index);
    if (task.timeout - hungry < delay) delay = task.timeout - hungry;
  }
  next_round.arm_after(delay);
}

}  // namespace
}  // namespace hinoki::drivers

using namespace hinoki;
using namespace hinoki::drivers;

ER hinoki_task_watchdog_start(RELTIM milliseconds) noexcept {
  if (const ER error = check_call()) return error;
  if (milliseconds == 0 || milliseconds > kernel::longest_delay) return E_PAR;
  const kernel::CriticalSection section;
  watched_tasks[runtime::running_task()] = {milliseconds, hinoki_kernel.ticks};
  if (!next_round.armed()) hinoki_watchdog_start(board_timeout);
  next_round.cancel();
  next_round.expire = make_round;
  next_round.arm_after(0);
  return E_OK;
}

ER hinoki_task_watchdog_feed() noexcept {
  if (!kernel::in_task()) return E_CTX;
  const board::MaskedScope masked;
  WatchedTask& task = watched_tasks[runtime::running_task()];
  task.last_fed = hinoki_kernel.ticks;
  return task.timeout != 0 ? E_OK : E_OBJ;
}

ER hinoki_task_watchdog_stop(ID id) noexcept {
  if (!kernel::in_task()) return E_CTX;
  if (id == TSK_SELF) id = kernel::current_task_id();
  if (!kernel::is_task_id(id)) return E_ID;
  const board::MaskedScope masked;
  if (watched_tasks[id - 1].timeout == 0) return E_OBJ;
  watched_tasks[id - 1].timeout = 0;
  return E_OK;
}
