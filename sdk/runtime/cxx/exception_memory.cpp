// Exceptions come from the heap, or from a static buffer when that is full.

#include <hinoki/report.h>
#include <stdlib.h>
#include <string.h>

#include "exceptions.h"
#include "runtime/task_end.h"

namespace hinoki::runtime {

ExceptionState exception_states[context_count];

namespace {

using PrimaryHeader = abi::__cxa_refcounted_exception;
using DependentHeader = abi::__cxa_dependent_exception;

// Enough for every standard exception.
constexpr size_t emergency_object_size = 32;

struct EmergencyException {
  ExceptionLink link;  // its `exception` is null while the buffer is free
  alignas(PrimaryHeader) char memory[sizeof(PrimaryHeader) + emergency_object_size];
};

// The headers' sizes need not keep the thrown object aligned as the heap would.
constexpr size_t header_padding = -sizeof(PrimaryHeader) & 7;

EmergencyException emergency_exceptions[HINOKI_EXCEPTIONS ? HINOKI_EMERGENCY_EXCEPTIONS : 1];

[[gnu::cold, gnu::noinline]] void* take_emergency_memory(size_t size) {
  for (EmergencyException& buffer : emergency_exceptions) {
    if (buffer.link.exception == nullptr && size <= sizeof buffer) return &buffer;
  }
  hinoki_report("no memory is left for an exception");
}

void free_exception_memory(ExceptionLink* link) {
  const uintptr_t offset =
      reinterpret_cast<uintptr_t>(link) - reinterpret_cast<uintptr_t>(emergency_exceptions);
  if (offset < sizeof emergency_exceptions) {
    link->exception = nullptr;
  } else {
    free(link);
  }
}

// Runs the destructor of each exception that the task was throwing or handling.
[[gnu::cold]] void release_exceptions(unsigned task, bool terminated) {
  ExceptionState& state = exception_states[task];
  state.globals = {};
  while (ExceptionLink* const link = state.held) {
    if (link->exception->exception_cleanup != nullptr) {
      // A task that ends by itself may yet be terminated, so its link stays until the clean-up lets
      // go.
      if (terminated) state.held = link->next;
      link->exception->exception_cleanup(_URC_NO_REASON, link->exception);
    } else {
      // Its object was being constructed or destroyed.
      const DispatchLock lock;
      state.held = link->next;
      free_exception_memory(link);
    }
  }
}

bool running_task_is_unwinding() { return exception_state().globals.uncaughtExceptions != 0; }

// Returns the end of a zeroed header, which ends with the unwinder's part.
[[gnu::always_inline]] inline void* allocate_exception(size_t header_size, size_t object_size) {
  if (in_handler()) [[unlikely]] {
    hinoki_report("an exception was thrown in a handler");
  }
  enrol(EndStep::exceptions, release_exceptions);
  if (kernel::has_exception_routines) is_unwinding = running_task_is_unwinding;

  const size_t size = sizeof(ExceptionLink) + header_size + object_size;
  kernel::hold_dispatch();
  void* memory = malloc(size);
  if (memory == nullptr) memory = take_emergency_memory(size);
  auto* const link = static_cast<ExceptionLink*>(memory);
  char* const header_end = static_cast<char*>(memset(link + 1, 0, header_size)) + header_size;

  ExceptionState& state = exception_state();
  *link = {state.held, reinterpret_cast<_Unwind_Exception*>(header_end) - 1};
  state.held = link;
  kernel::release_dispatch();
  return header_end;
}

[[gnu::always_inline]] inline void free_exception(void* header_end, size_t header_size) {
  const DispatchLock lock;
  auto* const link =
      reinterpret_cast<ExceptionLink*>(static_cast<char*>(header_end) - header_size) - 1;
  let_go(exception_state(), link->exception);
  free_exception_memory(link);
}

}  // namespace
}  // namespace hinoki::runtime

namespace __cxxabiv1 {

using namespace hinoki::runtime;

extern "C" {

void* __cxa_allocate_exception(size_t size) noexcept {
  return allocate_exception(header_padding + sizeof(PrimaryHeader), size);
}

void __cxa_free_exception(void* object) noexcept {
  free_exception(object, header_padding + sizeof(PrimaryHeader));
}

DependentHeader* __cxa_allocate_dependent_exception() noexcept {
  return static_cast<DependentHeader*>(allocate_exception(sizeof(DependentHeader), 0)) - 1;
}

void __cxa_free_dependent_exception(DependentHeader* header) noexcept {
  free_exception(header + 1, sizeof(DependentHeader));
}

__cxa_eh_globals* __cxa_get_globals() noexcept { return &exception_state().globals; }
__cxa_eh_globals* __cxa_get_globals_fast() noexcept { return &exception_state().globals; }

}  // extern "C"
}  // namespace __cxxabiv1

namespace __gnu_cxx {

// For leak checkers. The library's frees a pool that we do not have, and would bring its allocator.
void __freeres() {}

}  // namespace __gnu_cxx
