// The control blocks of the configured objects. Each kind's calls are in a file of its own.
#pragma once

#include "kernel/mutex.h"

namespace hinoki::kernel {

struct Semaphore {
  /// A count above the maximum: there is no unit, and tasks may be waiting.
  static constexpr UINT awaited = ~0U;
  TaskQueue waiters;
  UINT count;
};

struct EventFlag {
  TaskQueue waiters;
  FLGPTN pattern;
};

struct DataQueue {
  TaskQueue receivers;
  TaskQueue senders;
  UINT count;
  UINT oldest;
};

struct Mailbox {
  TaskQueue waiters;
  T_MSG* first;
};

struct FixedPool {
  struct FreeBlock {
    FreeBlock* next;
  };
  TaskQueue waiters;
  FreeBlock* free;
};

struct MessageBuffer {
  TaskQueue senders;
  TaskQueue receivers;
  UINT count;
  SIZE oldest;  // an offset in the ring
  SIZE used;
};

struct VariablePool {
  /// Heads every block.
  struct Block {
    SIZE size;    // with this header
    Block* next;  // the next free block by address; a block in use points at itself
  };
  TaskQueue waiters;
  Block* free;
};

struct Cyclic : Timeout {
  bool started;
};

struct Alarm : Timeout {};

constinit inline ObjectTable<Semaphore, HINOKI_SEMAPHORE_COUNT> semaphores;
constinit inline ObjectTable<EventFlag, HINOKI_EVENT_FLAG_COUNT> event_flags;
constinit inline ObjectTable<DataQueue, HINOKI_DATA_QUEUE_COUNT> data_queues;
constinit inline ObjectTable<Mailbox, HINOKI_MAILBOX_COUNT> mailboxes;
constinit inline ObjectTable<FixedPool, HINOKI_FIXED_POOL_COUNT> fixed_pools;
constinit inline ObjectTable<Mutex, HINOKI_MUTEX_COUNT> mutexes;
constinit inline ObjectTable<MessageBuffer, HINOKI_MESSAGE_BUFFER_COUNT> message_buffers;
constinit inline ObjectTable<VariablePool, HINOKI_VARIABLE_POOL_COUNT> variable_pools;
constinit inline ObjectTable<Cyclic, HINOKI_CYCLIC_COUNT> cyclics;
constinit inline ObjectTable<Alarm, HINOKI_ALARM_COUNT> alarms;

void initialize_semaphores();
void initialize_event_flags();
void initialize_fixed_pools();
void initialize_mutexes();
void initialize_variable_pools();
void initialize_cyclics();

/// The checks and the critical section of a task's call that cannot fail once they pass.
template <class Table, class Action>
HINOKI_INLINE ER with_object(Table& table, ID id, Action action) {
  if (!task_may_call()) return E_CTX;
  if (!table.has(id)) return E_ID;
  const CriticalSection section;
  action(table[id]);
  return E_OK;
}

}  // namespace hinoki::kernel
