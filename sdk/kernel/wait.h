// Beginning and ending a task's wait.
//
// Whoever ends a wait writes only to the waiter's control block: the result, and the item that it
// hands over. The waiter does the rest when it runs again.
#pragma once

#include "kernel/scheduler.h"
#include "kernel/timeout.h"

namespace hinoki::kernel {

// ---- The waiting side

/// begin_wait in general: the task may have equals in the ready queue, or company in `queue`.
void change_queues(Task& self, TaskQueue* queue) noexcept;
/// Runs other tasks, and ends the running task's wait with E_TMOUT unless they do so in time.
void switch_with_timeout(Task& self, TMO timeout) noexcept;

/// The first half of a wait, for a running task that may wait: moves it from the ready queue to
/// `queue`, which is null for a sleep or a delay.
HINOKI_INLINE void begin_wait(Task& self, TaskQueue* queue, uint8_t status) {
  self.status = status;
  if (queue != nullptr) self.queue = queue;
  if (HINOKI_SHORT_CUTS && self.is_alone() && (queue == nullptr || queue->empty())) [[likely]] {
    hinoki_kernel.ready.remove_first(self);
    if (queue != nullptr) queue->start_with(self);
  } else {
    change_queues(self, queue);
  }
}

/// The second half: returns the result, once the wait has ended. A timeout of 0 is the next tick.
HINOKI_INLINE ER finish_wait(Task& self, TMO timeout) {
  if (timeout == TMO_FEVR) {
    switch_tasks(self, *hinoki_kernel.ready.first());
  } else {
    switch_with_timeout(self, timeout);
  }
  run_exception_routine_if_due(self);
  return self.wait_result;
}

/// Both halves, with a service call's timeout. If the wait succeeds, the item that it was given is
/// stored in `output`, if the call has one.
template <class... Output>
HINOKI_INLINE ER wait(TaskQueue* queue, uint8_t status, TMO timeout, Output*... output) {
  if (timeout == TMO_POL) return E_TMOUT;
  Task& self = running_task();
  begin_wait(self, queue, status);
  const ER result = finish_wait(self, timeout);
  if (result == E_OK) ((*output = reinterpret_cast<Output>(self.item)), ...);
  return result;
}

/// Whether the running task would be first if it joined the queue.
HINOKI_INLINE bool would_be_first(const TaskQueue& queue, ATR attributes) {
  return queue.empty() ||
         ((attributes & TA_TPRI) != 0 && running_task().priority < queue.first()->priority);
}

// ---- The waking side

/// Ends the wait of a task that is in no queue. Returns whether it is now the first ready.
HINOKI_INLINE bool end_wait(Task& task, ER result = E_OK) {
  task.status = ready;
  task.wait_result = static_cast<int8_t>(result);
  return make_ready(task);
}

/// Ends that wait with E_OK, and lets the task run if it outranks the caller.
template <Caller Who>
HINOKI_INLINE void wake(Task& task) {
  Task& leader = *hinoki_kernel.ready.first();
  if (!end_wait(task)) [[unlikely]] {
    return;
  }
  if (Who == Caller::handler) {
    hinoki_kernel.cpu.request_preemption();
  } else if (may_wait()) [[likely]] {
    // With dispatch on, the task that led the ready queue is the caller.
    yield(leader, task);
  }
}

/// The same for the first task of a queue.
template <Caller Who>
HINOKI_INLINE void wake_first(TaskQueue& queue) {
  Task& task = *queue.first();
  queue.remove_first(task);
  wake<Who>(task);
}

/// Ends the wait of any task of a queue with E_OK, leaving the caller to reschedule.
void release_waiter(TaskQueue& queue, Task& task);

/// Takes a waiting task out of its object's queue, and lets the object act on that.
void leave_queue(Task& task);
/// Ends any wait with an error, leaving the caller to reschedule.
void abort_wait(Task& task, ER result) noexcept;

// ---- Waiters whose priority changes

/// Changes the current priority, and with it the task's place in any queue ordered by priority.
/// Does not tell the object that it waits for.
void reposition(Task& task, Priority priority, bool goes_first);

/// For objects whose first waiter can hold up the others: serves whoever now can be.
void serve_held_up_waiters(Status cause, TaskQueue& queue);
void serve_message_senders(TaskQueue& senders);
void serve_block_waiters(TaskQueue& waiters);
/// The above, and for a mutex its owner's priority.
void waiters_changed(Status cause, TaskQueue& queue);

}  // namespace hinoki::kernel
