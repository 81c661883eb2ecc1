// The kernel's own state, the calls that each context may make, and the critical section.
#pragma once

#include "kernel/layout.h"
#include "kernel/task_queue.h"

namespace hinoki::kernel {

enum ContextBit : uint8_t {
  dispatch_disabled = HINOKI_DISPATCH_DISABLED,  // by dis_dsp
  dispatch_held = HINOKI_DISPATCH_HELD,          // by the runtime
  cpu_locked = HINOKI_CPU_LOCKED,
  in_handler = HINOKI_IN_HANDLER,
  stopped = HINOKI_STOPPED,
};

constexpr port::Flags stopped_context = stopped | in_handler | cpu_locked;

/// Start-up and shutdown count as non-task context, but not as a handler.
constexpr bool is_handler_context(port::Flags context) {
  return (context & (stopped | in_handler)) == in_handler;
}

struct Kernel {
  Task* running;
  // While the context is 0 and no kernel call is under way, the running task is the first.
  TaskQueue ready;
  // 0 in a task that may wait. A handler restores it, so a task need not mask to change it.
  port::Flags context;
  port::Cpu cpu;
  uint8_t dispatch_holds;
  uint32_t ticks;
};
static_assert(offsetof(Kernel, context) == HINOKI_KERNEL_CONTEXT);
static_assert(offsetof(Kernel, cpu) == HINOKI_KERNEL_CONTEXT + sizeof(port::Flags));

}  // namespace hinoki::kernel

extern "C" hinoki::kernel::Kernel hinoki_kernel;

namespace hinoki::kernel {

inline Task& running_task() { return *hinoki_kernel.running; }

/// Who makes a call, which decides when a task that it wakes can run.
enum class Caller { task, handler };

template <Caller Who>
inline bool may_call() {
  if (Who == Caller::task) return hinoki_kernel.context < cpu_locked;
  return (hinoki_kernel.context & stopped_context) == in_handler;
}
inline bool task_may_call() { return may_call<Caller::task>(); }
inline bool may_wait() { return hinoki_kernel.context == 0; }

/// Masks kernel interrupts for a scope. It does not nest, and needs the CPU unlocked. Inside the
/// kernel, everything that is not a service call expects to be masked.
class CriticalSection {
 public:
  [[gnu::always_inline]] CriticalSection() { hinoki_kernel.cpu.mask(); }
  [[gnu::always_inline]] ~CriticalSection() { hinoki_kernel.cpu.unmask(); }
  CriticalSection(const CriticalSection&) = delete;
  CriticalSection& operator=(const CriticalSection&) = delete;
};

inline void compiler_barrier() { asm volatile("" ::: "memory"); }

/// Lets pending interrupts in between the steps of a long operation.
inline void admit_interrupts() {
  hinoki_kernel.cpu.unmask();
  port::let_interrupt_in();
  hinoki_kernel.cpu.mask();
}

/// The control blocks of one kind of object. They are valid when zeroed.
template <class Object, unsigned Count>
class ObjectTable {
 public:
  static constexpr ID count = Count;
  static constexpr bool has(ID id) { return Count != 0 && static_cast<unsigned>(id) - 1 < Count; }
  Object& operator[](ID id) { return objects_[id - 1]; }
  unsigned index_of(const Object& object) const { return &object - objects_; }

  /// The ID of the object that holds `member`, or 0.
  ID id_of(const void* member) const {
    const uintptr_t offset =
        reinterpret_cast<uintptr_t>(member) - reinterpret_cast<uintptr_t>(objects_);
    return Count != 0 && offset < sizeof objects_ ? offset / sizeof(Object) + 1 : 0;
  }

 private:
  // With no object of the kind, nothing refers to the table and the linker drops it.
  Object objects_[Count == 0 ? 1 : Count] = {};
};

inline bool is_task_id(ID id) { return static_cast<unsigned>(id) - 1 < task_count; }

/// Null for an invalid ID.
inline Task* find_task(ID id) { return is_task_id(id) ? &hinoki_tasks[id - 1] : nullptr; }

/// Only a task can name itself.
template <Caller Who = Caller::task>
inline Task* find_task_or_self(ID id) {
  return Who == Caller::task && id == TSK_SELF ? hinoki_kernel.running : find_task(id);
}

}  // namespace hinoki::kernel
