// Cooperative stop requests.

#include <hinoki/stop.h>

#include "exceptions.h"
#include "runtime/library_wait.h"
#include "runtime/task_end.h"

namespace hinoki::runtime {
namespace {

enum class StopState : unsigned char { none, requested, delivered, too_late };

StopState stop_states[context_count];

// A request may come just before its task begins to wait, so it is repeated at each tick. That
// costs the kernel's waits nothing.
kernel::Timeout stop_reminder;

// Call masked. The standard library's waits are no stop points.
void interrupt_wait(unsigned index) {
  kernel::Task& task = hinoki_tasks[index];
  if (task.is_waiting() && !is_in_library_wait(task)) kernel::abort_wait(task, E_RLWAI);
  if (!stop_reminder.armed()) stop_reminder.arm_after(0);
}

void repeat_requests(kernel::Timeout& /*reminder*/) {
  for (unsigned index = 0; index < system_context; ++index) {
    if (stop_states[index] == StopState::requested) interrupt_wait(index);
    kernel::admit_interrupts();
  }
  kernel::reschedule<kernel::Caller::handler>();
}

// A request that comes while the task is ending must neither disturb its destructors nor reach its
// next activation.
void enrol_stop_steps() {
  enrol(EndStep::refuse_stop,
        [](unsigned task, bool /*terminated*/) { stop_states[task] = StopState::too_late; });
  enrol(EndStep::forget_stop,
        [](unsigned task, bool /*terminated*/) { stop_states[task] = StopState::none; });
}

#if HINOKI_EXCEPTIONS

_Unwind_Reason_Code end_task_at_last_frame(int /*version*/, _Unwind_Action actions,
                                           _Unwind_Exception_Class /*kind*/,
                                           _Unwind_Exception* /*exception*/,
                                           _Unwind_Context* /*frame*/, void* /*argument*/) {
  if ((actions & _UA_END_OF_STACK) != 0) ext_tsk();
  return _URC_NO_REASON;
}

// An ordinary throw runs no destructor unless it has found a handler.
void unwind_task_if_stop(_Unwind_Exception* exception) {
  const auto* const header =
      abi::__get_exception_header_from_obj(abi::__get_object_from_ue(exception));
  if (*header->exceptionType != typeid(Stop) || !kernel::in_task()) return;
  _Unwind_ForcedUnwind(exception, end_task_at_last_frame, nullptr);
}

#endif

}  // namespace
}  // namespace hinoki::runtime

namespace hinoki {

using runtime::stop_states;
using runtime::StopState;

ER request_stop(ID task) noexcept {
  const bool in_task = kernel::task_may_call();
  if (!in_task && !kernel::may_call<kernel::Caller::handler>()) return E_CTX;
  if (in_task && task == TSK_SELF) task = kernel::current_task_id();
  if (!kernel::is_task_id(task)) return E_ID;
  runtime::enrol_stop_steps();

  const kernel::CriticalSection section;
  if (hinoki_tasks[task - 1].is_dormant()) return E_OBJ;
  if (stop_states[task - 1] == StopState::too_late) return E_OK;
  stop_states[task - 1] = StopState::requested;
  runtime::stop_reminder.expire = runtime::repeat_requests;
  runtime::interrupt_wait(task - 1);
  if (in_task) {
    kernel::reschedule();
  } else {
    kernel::reschedule<kernel::Caller::handler>();
  }
  return E_OK;
}

bool stop_requested() noexcept {
  const StopState state = stop_states[runtime::context_index()];
  return state == StopState::requested || state == StopState::delivered;
}

void stop_point() {
  if (!stop_requested()) return;
#if HINOKI_EXCEPTIONS
  if (std::uncaught_exceptions() != 0) return;
#endif
  stop_states[runtime::context_index()] = StopState::delivered;
#if HINOKI_EXCEPTIONS
  runtime::unwind_if_stop = runtime::unwind_task_if_stop;
  throw Stop();
#else
  ext_tsk();
#endif
}

}  // namespace hinoki
