// errno and the rest of newlib's state, one set for each task and fresh at each activation.

#include <hinoki/report.h>
#include <reent.h>
#include <stdlib.h>
#include <string.h>

#include "context.h"
#include "task_end.h"

namespace hinoki::runtime {
namespace {

struct alignas(8) Allocation {
  Allocation* next;
};

struct LibraryState {
  _reent newlib;
  Allocation* allocations;
};

LibraryState library_states[HINOKI_TASK_COUNT];

// What calls leave for the next, or for their caller to read: strtok's position, gmtime's result
// and the like. An exception routine that interrupts its task has a second set.
struct Leavings {
  _misc_reent* misc;
  __tm* time;
  char* time_text;
  char* signal_text;
  char* digits;
  int digits_size;
};

Leavings other_leavings[kernel::has_exception_routines ? HINOKI_TASK_COUNT : 1];

template <class T>
void exchange(T& first, T& second) {
  const T kept = first;
  first = second;
  second = kept;
}

int exchange_leavings(const int* error_to_restore) {
  _reent& state = library_states[running_task()].newlib;
  Leavings& other = other_leavings[running_task()];
  exchange(state._misc, other.misc);
  exchange(state._localtime_buf, other.time);
  exchange(state._asctime_buf, other.time_text);
  exchange(state._signal_buf, other.signal_text);
  exchange(state._cvtbuf, other.digits);
  exchange(state._cvtlen, other.digits_size);
  if (error_to_restore != nullptr) state._errno = *error_to_restore;
  return state._errno;
}

// Set by the first allocation, so that errno alone does not link the heap.
void (*free_allocations)(LibraryState&);

void free_all_allocations(LibraryState& state) {
  while (Allocation* const allocation = state.allocations) {
    state.allocations = allocation->next;
    free(allocation);
  }
}

[[gnu::cold]] void clear_library_state(unsigned task, bool /*terminated*/) {
  LibraryState& state = library_states[task];
  if (state.newlib._stdin == nullptr) return;
  const DispatchLock lock;
  if (state.allocations != nullptr) free_allocations(state);
  memset(&state, 0, sizeof state);
  if (kernel::has_exception_routines) other_leavings[task] = {};
}

[[gnu::noinline, gnu::cold]] void first_use_of_library(_reent* state) {
  enrol(EndStep::c_library, clear_library_state);
  if (kernel::has_exception_routines) exchange_library_state = exchange_leavings;
  state->_stdout = _global_impure_ptr->_stdout;
  state->_stderr = _global_impure_ptr->_stderr;
  // Last, as it marks the state ready for an exception routine that interrupts this.
  __asm__ volatile("" ::: "memory");
  state->_stdin = _global_impure_ptr->_stdin;
}

}  // namespace

extern "C" {

_reent* __getreent() {
  const unsigned context = context_index();
  if (context == system_context) return _global_impure_ptr;
  _reent* const state = &library_states[context].newlib;
  if (state->_stdin == nullptr) first_use_of_library(state);
  return state;
}

// Our build of newlib allocates the larger parts of the state here, when it first needs them.
void* __reent_alloc(_reent* state, size_t size) {
  const unsigned context = context_index();
  const bool is_tasks = context != system_context && state == &library_states[context].newlib;
  const DispatchLock lock;
  void* const memory = calloc(1, is_tasks ? sizeof(Allocation) + size : size);
  if (memory == nullptr) hinoki_report("the heap has no room for the C library's working memory");
  if (!is_tasks) return memory;
  free_allocations = free_all_allocations;
  auto* const allocation = static_cast<Allocation*>(memory);
  allocation->next = library_states[context].allocations;
  library_states[context].allocations = allocation;
  return allocation + 1;
}

// And it calls these around work on that state which an exception routine must not interrupt.
char __reent_hold() {
  hold_routine();
  return 0;
}

void __reent_release(char* /*held*/) { release_routine(); }

}  // extern "C"
}  // namespace hinoki::runtime
