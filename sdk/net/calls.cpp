#include "calls.h"

#include <lwip/sys.h>

#include "copying.h"
#include "runtime/library_wait.h"
#include "runtime/task_end.h"
#include "sockets.h"
#include "task.h"

namespace hinoki::net {
namespace {

Call calls[HINOKI_TASK_COUNT];
uint32_t time_to_first_limit;

[[gnu::cold]] void abandon_call(unsigned task, bool /*terminated*/) {
  const kernel::NestedCriticalSection section;
  if (calls[task].state == Call::State::idle) return;
  calls[task].state = Call::State::abandoned;
  wake_network_task();
}

void change_state(Call& call, Call::State from, Call::State to) {
  const kernel::CriticalSection section;
  if (call.state != from) return;
  call.state = to;
  call.changed.wake_one();
}

void post_and_wait(Call& call) {
  const kernel::CriticalSection section;
  call.state = Call::State::posted;
  wake_network_task();
  while (call.state == Call::State::posted) {
    if (call.changed.wait(TMO_FEVR) != E_RLWAI) continue;
    call.is_interrupted = true;
    wake_network_task();
  }
}

}  // namespace

int Call::wait(TMO limit, int error) {
  if (limit == TMO_POL) return -error;
  if (is_interrupted) return -EINTR;
  if (!is_waiting) began_waiting = sys_now();
  is_waiting = true;
  if (limit < 0) return pending;
  // The tick in which the wait began does not count.
  const uint32_t waited = sys_now() - began_waiting;
  if (waited > static_cast<uint32_t>(limit)) return -error;
  time_to_first_limit = LWIP_MIN(time_to_first_limit, limit - waited + 1);
  return pending;
}

bool Call::deliver(void* to, const void* from, size_t size) const {
  // On the H8, this keeps other tasks waiting for a third of a millisecond at most.
  constexpr size_t piece = 384;
  for (size_t done = 0; done < size; done += piece) {
    const runtime::DispatchLock lock;
    if (is_abandoned()) return false;
    copy_bytes(static_cast<char*>(to) + done, static_cast<const char*>(from) + done,
               LWIP_MIN(piece, size - done));
  }
  return true;
}

uint16_t Call::expect_answer() {
  static uint16_t latest;
  if (++latest == 0) latest = 1;
  has_answer = false;
  return ticket = latest;
}

int submit(int (*attempt)(Call&), int descriptor, void* job, size_t size) {
  if (!runtime::may_wait()) return -EPERM;
  if (network_task == TSK_NONE) return -ENETDOWN;
  if (kernel::current_task_id() == network_task) return -EDEADLK;
  runtime::enrol(runtime::EndStep::network_call, abandon_call);
  // The routine would need the same slot.
  const runtime::RoutineHold hold;
  const unsigned task = runtime::running_task();
  Call& call = calls[task];
  runtime::note_driver_wait(&call.changed);
  bool is_interrupted = false;
  {
    // The task's last activation may have left a job.
    const kernel::CriticalSection section;
    while (call.state != Call::State::idle)
      is_interrupted |= call.changed.wait(TMO_FEVR) == E_RLWAI;
  }
  call.is_interrupted = is_interrupted;
  call.is_waiting = false;
  call.ticket = 0;
  call.descriptor = descriptor;
  call.new_descriptor = no_descriptor;
  call.attempt = attempt;
  memcpy(call.job, job, size);

  post_and_wait(call);
  memcpy(job, call.job, size);
  const int result = call.result;
  call.state = Call::State::idle;
  return result;
}

uint32_t serve_calls() {
  time_to_first_limit = UINT32_MAX;
  for (Call& call : calls) {
    if (call.state == Call::State::posted) {
      call.result = call.attempt(call);
      if (call.result == pending) continue;
      change_state(call, Call::State::posted, Call::State::done);
      time_to_first_limit = 0;
    }
    if (call.is_abandoned()) {
      if (Socket* const socket = socket_of(call.new_descriptor)) close_socket(*socket);
      change_state(call, Call::State::abandoned, Call::State::idle);
      time_to_first_limit = 0;
    }
  }
  return time_to_first_limit;
}

void answer_call(uint16_t ticket, uint32_t answer) {
  for (Call& call : calls) {
    if (call.state != Call::State::posted || call.ticket != ticket || call.has_answer) continue;
    call.answer = answer;
    call.has_answer = true;
  }
}

void forget_descriptor(int descriptor) {
  for (Call& call : calls) {
    const runtime::DispatchLock lock;
    if (call.state == Call::State::idle) continue;
    if (call.descriptor == descriptor) call.descriptor = no_descriptor;
    if (call.new_descriptor == descriptor) call.new_descriptor = no_descriptor;
  }
}

}  // namespace hinoki::net
