// ref_tsk and ref_tst.
#include "kernel/objects.h"

namespace hinoki::kernel {
namespace {

STAT public_state(const Task& task) {
  if (task.is_dormant()) return TTS_DMT;
  if (task.is_ready()) return &task == hinoki_kernel.running ? TTS_RUN : TTS_RDY;
  return (task.is_waiting() ? TTS_WAI : 0) | (task.suspended ? TTS_SUS : 0);
}

struct Awaited {
  STAT cause;
  ID object;
};

/// The libraries' mutexes and conditions have no ID; a condition shows as a semaphore.
Awaited awaited_by(const Task& task) {
  if (!task.is_waiting()) return {};
  const TaskQueue* const queue = task.queue;
  switch (task.cause()) {
    // clang-format off
    case sleeping:                return {TTW_SLP, 0};
    case delayed:                 return {TTW_DLY, 0};
    case awaiting_event_flag:     return {TTW_FLG, event_flags.id_of(queue)};
    case sending_data:            return {TTW_SDTQ, data_queues.id_of(queue)};
    case receiving_data:          return {TTW_RDTQ, data_queues.id_of(queue)};
    case awaiting_mail:           return {TTW_MBX, mailboxes.id_of(queue)};
    case awaiting_mutex:          return {TTW_MTX, mutexes.id_of(queue)};
    case sending_message:         return {TTW_SMBF, message_buffers.id_of(queue)};
    case receiving_message:       return {TTW_RMBF, message_buffers.id_of(queue)};
    case awaiting_fixed_block:    return {TTW_MPF, fixed_pools.id_of(queue)};
    case awaiting_variable_block: return {TTW_MPL, variable_pools.id_of(queue)};
    default:                      return {TTW_SEM, semaphores.id_of(queue)};
      // clang-format on
  }
}

TMO timeout_left(const Task& task) {
  if (!task.is_waiting()) return 0;
  return task.timeout == nullptr ? TMO_FEVR : static_cast<TMO>(task.timeout->time_left());
}

}  // namespace
}  // namespace hinoki::kernel

using namespace hinoki::kernel;

ER ref_tsk(ID id, T_RTSK* state) noexcept {
  if (!task_may_call()) return E_CTX;
  const Task* const task = find_task_or_self(id);
  if (task == nullptr) return E_ID;
  const PRI initial_priority = config_of(*task).priority;

  const CriticalSection section;
  const bool active = !task->is_dormant();
  const Awaited awaited = awaited_by(*task);
  *state = {.tskstat = public_state(*task),
            .tskpri = active ? task->priority : initial_priority,
            .tskbpri = active ? task->base_priority : initial_priority,
            .tskwait = awaited.cause,
            .wobjid = awaited.object,
            .lefttmo = timeout_left(*task),
            .actcnt = task->activation_queued,
            .wupcnt = active && task->wakeup_queued,
            .suscnt = task->suspended};
  return E_OK;
}

ER ref_tst(ID id, T_RTST* state) noexcept {
  T_RTSK whole;
  const ER result = ref_tsk(id, &whole);
  if (result == E_OK) *state = {whole.tskstat, whole.tskwait};
  return result;
}
