#include "kernel/wait.h"

#include "kernel/mutex.h"

namespace hinoki::kernel {
namespace {

/// The task cancels it when it runs again, so that whoever ends the wait need not.
struct WaitTimeout : Timeout {
  Task* task;
};

void time_out(Timeout& timeout) {
  Task& task = *static_cast<WaitTimeout&>(timeout).task;
  if (!task.is_waiting()) return;
  if (task.waits_at_object()) leave_queue(task);
  end_wait(task, E_TMOUT);
  reschedule<Caller::handler>();
}

}  // namespace

[[gnu::noinline]] void change_queues(Task& self, TaskQueue* queue) noexcept {
  hinoki_kernel.ready.remove_first(self);
  if (queue != nullptr) queue->add(self);
}

[[gnu::noinline]] void switch_with_timeout(Task& self, TMO timeout) noexcept {
  WaitTimeout limit;
  limit.expire = time_out;
  limit.task = &self;
  self.timeout = &limit;
  limit.arm_after(timeout);
  switch_tasks(self, *hinoki_kernel.ready.first());
  self.timeout = nullptr;
  limit.cancel();
}

[[gnu::noinline]] void release_waiter(TaskQueue& queue, Task& task) {
  queue.remove(task);
  end_wait(task);
}

[[gnu::noinline]] void leave_queue(Task& task) {
  const Status cause = task.cause();
  // What follows must not find this task still waiting, as it would in a deadlock.
  task.status = terminating;
  task.queue->remove(task);
  waiters_changed(cause, *task.queue);
}

[[gnu::noinline]] void abort_wait(Task& task, ER result) noexcept {
  if (task.waits_at_object()) leave_queue(task);
  end_wait(task, result);
}

void reposition(Task& task, Priority priority, bool goes_first) {
  TaskQueue* queue = nullptr;
  if (task.is_ready()) {
    queue = &hinoki_kernel.ready;
  } else if ((task.status & queued_by_priority) != 0) {
    queue = task.queue;
  }
  if (queue != nullptr) queue->remove(task);
  task.priority = priority;
  if (queue == nullptr) return;
  if (goes_first) {
    queue->insert_first(task);
  } else {
    queue->insert(task);
  }
}

void serve_held_up_waiters(Status cause, TaskQueue& queue) {
  if (HINOKI_MESSAGE_BUFFER_COUNT != 0 && cause == sending_message) serve_message_senders(queue);
  if (HINOKI_VARIABLE_POOL_COUNT != 0 && cause == awaiting_variable_block) {
    serve_block_waiters(queue);
  }
}

void waiters_changed(Status cause, TaskQueue& queue) {
  if (cause == awaiting_mutex && mutex_rules != nullptr) {
    mutex_rules->update_priority(*mutex_of(queue).owner);
  } else {
    serve_held_up_waiters(cause, queue);
  }
}

}  // namespace hinoki::kernel
