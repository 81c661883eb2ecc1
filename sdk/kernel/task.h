// The task control block.
#pragma once

#include <stdint.h>

#include "hinoki_config.h"
#include "hinoki_settings.h"
#include "kernel/inlining.h"
#include "kernel/tables.h"
#include "port.h"

namespace hinoki::kernel {

/// 1 is the highest.
using Priority = uint8_t;
constexpr Priority idle_priority = TMAX_TPRI + 1;
constexpr bool is_priority(PRI value) { return value >= TMIN_TPRI && value <= TMAX_TPRI; }

/// Why a task cannot run, apart from its being suspended: one cause, and a flag.
enum Status : uint8_t {
  ready = 0,
  sleeping,
  delayed,
  // From here to `terminating`, the task is in an object's queue.
  awaiting_semaphore,
  awaiting_event_flag,
  sending_data,
  receiving_data,
  awaiting_mail,
  awaiting_mutex,
  sending_message,
  receiving_message,
  awaiting_fixed_block,
  awaiting_variable_block,
  awaiting_condition,
  terminating,
  dormant,
  cause_bits = 0x0f,
  queued_by_priority = 0x10,
};
static_assert(dormant == cause_bits, "the causes fill their bits; another needs a wider field");

/// The status of a task that waits at an object with these attributes.
constexpr uint8_t waiting_status(Status cause, ATR attributes) {
  return cause | (attributes & TA_TPRI) * queued_by_priority;
}

struct Mutex;
struct Timeout;
class TaskQueue;

// The bytes come early, since our CPUs reach a byte only at a short offset.
struct Task {
  port::Context context;
  uint8_t status;
  int8_t wait_result;
  Priority priority;
  uint8_t suspended;  // not a bool, with which GCC would load rank() in two parts
  Priority base_priority;
  bool activation_queued;
  bool wakeup_queued;
  bool exceptions_enabled;
  // A task is in one queue at most (task_queue.h). Outside any, an active task is a ring by itself.
  Task* next;
  Task* previous;
  Task* next_level;
  TaskQueue* queue;  // valid while waits_at_object()
  VP_INT item;       // what a waiter asks for or offers, and then what it is given
  Timeout* timeout;  // on its stack, from the start of a timed wait until it runs again; or null
  Mutex* held_mutexes;
#if HINOKI_STACK_CHECK
  const uint32_t* stack_guard;
#endif

  Status cause() const { return static_cast<Status>(status & cause_bits); }
  /// One comparison with a priority tells whether the task is free to preempt it.
  unsigned rank() const { return priority | static_cast<unsigned>(suspended) << 8; }
  bool is_ready() const { return status == ready && !suspended; }
  bool is_alone() const { return next == this; }
  bool is_dormant() const { return status == dormant; }
  bool is_waiting() const { return cause() != ready && cause() < terminating; }
  bool waits_at_object() const { return cause() > delayed && cause() < terminating; }
};

constexpr unsigned task_count = HINOKI_TASK_COUNT;

}  // namespace hinoki::kernel

/// Indexed by ID - 1. The last is the idle task, which keeps the ready queue from being empty.
extern "C" hinoki::kernel::Task hinoki_tasks[hinoki::kernel::task_count + 1];

namespace hinoki::kernel {

inline Task& idle_task() { return hinoki_tasks[task_count]; }
inline unsigned index_of(const Task& task) { return static_cast<unsigned>(&task - hinoki_tasks); }
inline const HinokiTaskConfig& config_of(const Task& task) {
  return *hinoki_task_configs[index_of(task)];
}

/// TSK_NONE for no task and for the idle task.
inline ID id_of(const Task* task) {
  return task == nullptr || task == &idle_task() ? TSK_NONE : static_cast<ID>(index_of(*task) + 1);
}

/// Takes a dormant task to the ready queue. Call masked.
void activate(Task& task);

}  // namespace hinoki::kernel
