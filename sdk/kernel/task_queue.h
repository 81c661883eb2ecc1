// The one kind of queue that holds ready and waiting tasks alike.
//
// Tasks of one priority form a ring in order of arrival, and the first of each ring links to the
// first of the next lower priority. Taking the first task, and adding one that preempts it, need
// no search; nothing takes more steps than there are priorities, however many tasks there are.
// A FIFO queue is a single ring. The queue is one pointer, and is empty when zeroed.
#pragma once

#include "kernel/task.h"

namespace hinoki::kernel {

class TaskQueue {
 public:
  constexpr TaskQueue() = default;
  constexpr explicit TaskQueue(Task* only) : first_(only) {}

  Task* first() const { return first_; }
  bool empty() const { return first_ == nullptr; }

  /// The task after `task` in the order of service, or null. `level` is the first task of its
  /// ring, and moves on with it.
  static Task* after(const Task& task, Task*& level) {
    return task.next != level ? task.next : (level = level->next_level);
  }

  /// Puts the task last, of all or of its priority as its status says.
  void add(Task& task);
  /// Puts the task last of its priority.
  void insert(Task& task);
  /// Puts the task first of its priority.
  void insert_first(Task& task);
  /// The task must outrank all in the queue.
  void push_level(Task& task) {
    task.next_level = first_;
    first_ = &task;
  }

  /// The queue must be empty.
  void start_with(Task& task) {
    task.next_level = nullptr;
    first_ = &task;
  }

  /// `task` must be the first.
  HINOKI_INLINE void remove_first(Task& task) {
    if (HINOKI_SHORT_CUTS && task.is_alone()) [[likely]] {
      first_ = task.next_level;
    } else {
      remove(task);
    }
  }
  void remove(Task& task);

  // The next two are for the ready queue, where the idle task ends every search.

  /// Whether the task is the first, and could take this priority with no change to the queue.
  HINOKI_INLINE bool keeps_lead(const Task& task, Priority priority) const {
    return first_ == &task && task.is_alone() &&
           (priority < task.priority || priority < task.next_level->priority);
  }

  /// Sends the first task of that priority, if there is one, to the back of its ring.
  HINOKI_INLINE void rotate(Priority priority) {
    Task** link = &first_;
    while ((*link)->priority != priority) [[unlikely]] {
        if ((*link)->priority > priority) return;
        link = &(*link)->next_level;
      }
    advance(*link);
  }

 private:
  static void join_ring(Task& leader, Task& task) {
    task.next = &leader;
    task.previous = leader.previous;
    leader.previous->next = &task;
    leader.previous = &task;
  }

  HINOKI_INLINE static Task& advance(Task*& link) {
    Task& successor = *link->next;
    successor.next_level = link->next_level;
    link = &successor;
    return successor;
  }

  Task*& link_to(Priority priority);

  Task* first_ = nullptr;
};

}  // namespace hinoki::kernel
