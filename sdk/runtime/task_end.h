// Clearing a task's runtime state when it ends. Each feature enrols its step when it is first used,
// so that a program links only the steps that it needs.
#pragma once

#include "kernel/task.h"

namespace hinoki::runtime {

// In the order in which they run: first those that run the application's code.
enum class EndStep : unsigned char {
  refuse_stop,
  guards,
  exceptions,
  thread_local_objects,
  gthread_keys,
  cxxrt_keys,
  pending_error,
  console_line,
  file_streams,
  shared_mutexes,
  calendar,
  network_call,
  thread_local_memory,
  c_library,
  // No task can come between the steps from here on and the task's becoming dormant.
  thread,
  // Nor, from here on, can a handler.
  forget_stop,
  count,
};

// A task that ends by itself runs the steps. For one that is `terminated`, ter_tsk's caller runs
// them with dispatch disabled, perhaps after the task has begun them.
using EndAction = void (*)(unsigned context, bool terminated);

extern EndAction end_actions[static_cast<unsigned>(EndStep::count)];

struct EndSteps {
  const EndAction* actions;
  void (*run_all)(const kernel::Task& task, bool terminated);
};
extern const EndSteps end_steps;
// Null until the first step is enrolled, so that a program with none has neither table nor loop.
extern const EndSteps* enrolled_end_steps;

inline void enrol(EndStep step, EndAction action) {
  end_actions[static_cast<unsigned>(step)] = action;
  enrolled_end_steps = &end_steps;
}

[[gnu::always_inline]] inline void run_end_step(EndStep step, unsigned context, bool terminated) {
  if (enrolled_end_steps == nullptr) return;
  const EndAction action = enrolled_end_steps->actions[static_cast<unsigned>(step)];
  if (action != nullptr) action(context, terminated);
}

}  // namespace hinoki::runtime
