// What must hold in the kernel's structures whenever it lets an interrupt in.
#include <algorithm>

#include "kernel/objects.h"
#include "soak.h"

namespace hinoki::kernel {
namespace {

// Returns the set of its tasks, a bit for each.
unsigned check_queue(const TaskQueue& queue) {
  unsigned members = 0;
  for (const Task* leader = queue.first(); leader != nullptr; leader = leader->next_level) {
    const bool by_priority = leader->is_ready() || (leader->status & queued_by_priority) != 0;
    const Task* const lower = leader->next_level;
    HINOKI_CHECK(lower == nullptr || (by_priority && lower->priority > leader->priority));
    if (leader == &idle_task()) continue;
    const Task* task = leader;
    do {
      const unsigned bit = 1U << index_of(*task);
      if (!HINOKI_CHECK((members & bit) == 0 && task->next->previous == task)) return members;
      members |= bit;
      HINOKI_CHECK(!by_priority || task->priority == leader->priority);
      HINOKI_CHECK(&queue == &hinoki_kernel.ready
                       ? task->is_ready()
                       : task->waits_at_object() && task->queue == &queue);
      task = task->next;
    } while (task != leader);
  }
  return members;
}

void check_wait(const Task& task) {
  if (!task.waits_at_object()) {
    HINOKI_CHECK(task.is_alone() && (task.cause() == sleeping || task.cause() == delayed));
  } else {
    HINOKI_CHECK((check_queue(*task.queue) >> index_of(task) & 1) != 0);
  }
  if (task.timeout == nullptr) return;
  const Timeout& timeout = *task.timeout;
  HINOKI_CHECK(timeout.armed() && *timeout.link == &timeout);
  HINOKI_CHECK(static_cast<int32_t>(timeout.deadline - hinoki_kernel.ticks) >= 0);
}

void check_priority(const Task& task) {
  Priority due = task.base_priority;
  for (const Mutex* mutex = task.held_mutexes; mutex != nullptr; mutex = mutex->next_held) {
    HINOKI_CHECK(mutex->owner == &task);
    if (mutex->ceiling != 0) due = std::min(due, mutex->ceiling);
    if (mutex->no_inheritance || mutex->waiters.empty()) continue;
    due = std::min(due, mutex->waiters.first()->priority);
  }
  HINOKI_CHECK_EQ(task.priority, due);
}

void check_tasks() {
  const unsigned ready_tasks = check_queue(hinoki_kernel.ready);
  HINOKI_CHECK(!may_wait() || hinoki_kernel.ready.first() == hinoki_kernel.running);
  for (unsigned index = 0; index < task_count; ++index) {
    const Task& task = hinoki_tasks[index];
    HINOKI_CHECK((ready_tasks >> index & 1) == task.is_ready());
    if (task.is_waiting()) check_wait(task);
    if (task.cause() >= terminating) {
      HINOKI_CHECK(task.held_mutexes == nullptr);
    } else {
      check_priority(task);
    }
  }
}

// No queue holds a stranger, and no task waits for what is there.
void check_objects() {
  const auto has_waiters = [](const TaskQueue& queue) {
    return !queue.empty() && check_queue(queue) != 0;
  };
  for (ID id = 1; id <= 2; ++id) {
    const UINT maximum = hinoki_semaphore_configs[id - 1].maximum;
    HINOKI_CHECK(semaphores[id].count == Semaphore::awaited ||
                 (!has_waiters(semaphores[id].waiters) && semaphores[id].count <= maximum));
    has_waiters(semaphores[id].waiters);
    has_waiters(event_flags[id].waiters);

    const DataQueue& queue = data_queues[id];
    HINOKI_CHECK(!has_waiters(queue.receivers) || (queue.count == 0 && queue.senders.empty()));
    HINOKI_CHECK(!has_waiters(queue.senders) ||
                 queue.count == hinoki_data_queue_configs[id - 1].capacity);

    const MessageBuffer& buffer = message_buffers[id];
    HINOKI_CHECK(!has_waiters(buffer.receivers) || buffer.count == 0);
    HINOKI_CHECK(!has_waiters(buffer.senders) || buffer.receivers.empty());
    HINOKI_CHECK((buffer.count == 0) == (buffer.used == 0));
  }
  for (ID id = 1; id <= mutexes.count; ++id) {
    HINOKI_CHECK(!has_waiters(mutexes[id].waiters) || mutexes[id].owner != nullptr);
  }
  HINOKI_CHECK(!has_waiters(mailboxes[MAILBOX].waiters) || mailboxes[MAILBOX].first == nullptr);
  HINOKI_CHECK(!has_waiters(fixed_pools[FIXED_POOL].waiters) ||
               fixed_pools[FIXED_POOL].free == nullptr);
  has_waiters(variable_pools[VARIABLE_POOL].waiters);
  for (const auto* hole = variable_pools[VARIABLE_POOL].free; hole != nullptr; hole = hole->next) {
    HINOKI_CHECK(hole->next == nullptr || hole + hole->size / sizeof *hole < hole->next);
  }
}

}  // namespace
}  // namespace hinoki::kernel

// In two parts, so that the H8 loses no tick.
void check_kernel_invariants() {
  using namespace hinoki::kernel;
  for (const auto check : {check_tasks, check_objects}) {
    const CriticalSection section;
    check();
  }
  ++totals.invariant_checks;
}
