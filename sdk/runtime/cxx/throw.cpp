// The Itanium C++ ABI's throw and catch calls. Ours keep each task's list of exceptions, run its
// deferred exception routine when unwinding ends, and let a stop request unwind with no handler.

#include <hinoki/report.h>

#include "exceptions.h"

namespace hinoki::runtime {

void (*unwind_if_stop)(_Unwind_Exception*);

namespace {

void drop_reference(_Unwind_Reason_Code /*reason*/, _Unwind_Exception* exception) {
  auto* const header = abi::__get_refcounted_exception_header_from_ue(exception);
  {
    const InterruptLock lock;
    if (--header->referenceCount != 0) return let_go(exception_state(), exception);
    // Should the task end from here on, only the memory is left to free.
    exception->exception_cleanup = nullptr;
  }
  if (header->exc.exceptionDestructor != nullptr) header->exc.exceptionDestructor(header + 1);
  abi::__cxa_free_exception(header + 1);
}

[[gnu::always_inline]] inline abi::__cxa_refcounted_exception* describe_exception(
    void* object, std::type_info* type, void (*destroy)(void*)) {
  using namespace abi;
  auto* const header = __get_refcounted_exception_header_from_obj(object);
  header->exc.exceptionType = type;
  header->exc.exceptionDestructor = destroy;
  header->exc.unexpectedHandler = __unexpected_handler;
  header->exc.terminateHandler = __terminate_handler;
  __GXX_INIT_PRIMARY_EXCEPTION_CLASS(header->exc.unwindHeader.exception_class);
  return header;
}

#if HINOKI_EXCEPTIONS

// Inlined, so that the unwinder has a frame less to pass.
[[noreturn, gnu::always_inline]] inline void raise(_Unwind_Exception* exception) {
  _Unwind_RaiseException(exception);
  if (unwind_if_stop != nullptr) unwind_if_stop(exception);
  abi::__cxa_begin_catch(exception);
  terminate_at(call_site(), abi::__terminate_handler);
}

#endif

}  // namespace
}  // namespace hinoki::runtime

namespace __cxxabiv1 {

using namespace hinoki::runtime;

extern "C" {

// For std::make_exception_ptr, whose exception belongs to no task.
__cxa_refcounted_exception* __cxa_init_primary_exception(void* object, std::type_info* type,
                                                         void (*destroy)(void*)) noexcept {
  auto* const header = describe_exception(object, type, destroy);
  const RoutineHold hold;
  let_go(exception_state(), &header->exc.unwindHeader);
  header->exc.unwindHeader.exception_cleanup = drop_reference;
  return header;
}

#if HINOKI_EXCEPTIONS

void __cxa_throw(void* object, std::type_info* type, void (*destroy)(void*)) {
  ++exception_state().globals.uncaughtExceptions;
  auto* const header = describe_exception(object, type, destroy);
  header->referenceCount = 1;
  hinoki::kernel::compiler_barrier();
  header->exc.unwindHeader.exception_cleanup = drop_reference;
  raise(&header->exc.unwindHeader);
}

void __cxa_rethrow() {
  __cxa_eh_globals& globals = exception_state().globals;
  __cxa_exception* const header = globals.caughtExceptions;
  if (header == nullptr) terminate_at(call_site(), __terminate_handler);
  if (is_foreign(&header->unwindHeader)) [[unlikely]] {
    globals.caughtExceptions = nullptr;
    _Unwind_Resume_or_Rethrow(&header->unwindHeader);
    terminate_at(call_site(), __terminate_handler);
  }
  ++globals.uncaughtExceptions;
  // A negative count tells the handlers that are left not to destroy it.
  header->handlerCount = -header->handlerCount;
  raise(&header->unwindHeader);
}

#else

// The prebuilt libraries still throw.
void __cxa_throw(void* object, std::type_info* type, void (* /*destroy*/)(void*)) {
  report_exception(call_site(), "exceptions are off, but the library threw ", *type, object);
}

void __cxa_rethrow() { terminate_at(call_site(), __terminate_handler); }

#endif

// Our build of std::rethrow_exception calls this before it terminates.
void __cxa_found_no_handler(_Unwind_Exception* exception) {
  if (HINOKI_EXCEPTIONS && unwind_if_stop != nullptr) unwind_if_stop(exception);
}

void* __cxa_get_exception_ptr(void* exception) noexcept {
  return __gxx_caught_object(static_cast<_Unwind_Exception*>(exception));
}

void* __cxa_begin_catch(void* argument) noexcept {
  const RoutineHold hold;
  auto* const exception = static_cast<_Unwind_Exception*>(argument);
  __cxa_exception* const header = __get_exception_header_from_ue(exception);
  __cxa_eh_globals& globals = exception_state().globals;
  if (is_foreign(exception)) [[unlikely]] {
    // With no header to link it by, it must be the only one.
    if (globals.caughtExceptions != nullptr) std::terminate();
    globals.caughtExceptions = header;
    return nullptr;
  }
  header->handlerCount =
      (header->handlerCount < 0 ? -header->handlerCount : header->handlerCount) + 1;
  if (globals.caughtExceptions != header) {
    header->nextException = globals.caughtExceptions;
    globals.caughtExceptions = header;
  }
  --globals.uncaughtExceptions;
  return __gxx_caught_object(exception);
}

void __cxa_end_catch() {
  ExceptionState& state = exception_state();
  __cxa_exception* const header = state.globals.caughtExceptions;
  if (header == nullptr) return;
  if (is_foreign(&header->unwindHeader)) [[unlikely]] {
    state.globals.caughtExceptions = nullptr;
    if (header->unwindHeader.exception_cleanup == nullptr) return;
  } else {
    const RoutineHold hold;
    const bool is_rethrown = header->handlerCount < 0;
    header->handlerCount += is_rethrown ? 1 : -1;
    if (header->handlerCount != 0) return;
    state.globals.caughtExceptions = header->nextException;
    if (is_rethrown) return;
  }
  header->unwindHeader.exception_cleanup(_URC_NO_REASON, &header->unwindHeader);
}

}  // extern "C"
}  // namespace __cxxabiv1

int std::uncaught_exceptions() noexcept {
  return static_cast<int>(hinoki::runtime::exception_state().globals.uncaughtExceptions);
}

bool std::uncaught_exception() noexcept { return std::uncaught_exceptions() != 0; }
