#include "kernel/task_queue.h"

namespace hinoki::kernel {

/// The link to the ring of that priority, or to where it would be.
Task*& TaskQueue::link_to(Priority priority) {
  Task** link = &first_;
  while (*link != nullptr && (*link)->priority < priority) link = &(*link)->next_level;
  return *link;
}

void TaskQueue::insert(Task& task) {
  Task*& link = link_to(task.priority);
  if (link != nullptr && link->priority == task.priority) {
    join_ring(*link, task);
  } else {
    task.next_level = link;
    link = &task;
  }
}

void TaskQueue::add(Task& task) {
  if ((task.status & queued_by_priority) != 0 || empty()) {
    insert(task);
  } else {
    join_ring(*first_, task);
  }
}

void TaskQueue::insert_first(Task& task) {
  insert(task);
  Task*& link = link_to(task.priority);
  task.next_level = link->next_level;
  link = &task;
}

[[gnu::noinline]] void TaskQueue::remove(Task& task) {
  Task** link = &first_;
  while (*link != &task && *link != nullptr) link = &(*link)->next_level;
  if (task.is_alone()) {
    *link = task.next_level;
    return;
  }
  if (*link == &task) advance(*link);
  task.previous->next = task.next;
  task.next->previous = task.previous;
  task.next = task.previous = &task;
}

}  // namespace hinoki::kernel
