// What the unwinder notes in an exception, in the places that each ABI sets aside for it.
#pragma once

#include "exceptions.h"

namespace hinoki::runtime {

using TypeList = const std::type_info* const*;

#ifdef __ARM_EABI__

constexpr _Unwind_Reason_Code unwinding_failed = _URC_FAILURE;

[[gnu::always_inline]] inline auto& stop_function_of(_Unwind_Exception& exception) {
  return exception.unwinder_cache.reserved1;
}
[[gnu::always_inline]] inline auto& stop_argument_of(_Unwind_Exception& exception) {
  return exception.unwinder_cache.reserved4;
}
[[gnu::always_inline]] inline void note_caught_object(_Unwind_Exception& exception, void* object) {
  exception.barrier_cache.bitpattern[0] = reinterpret_cast<uintptr_t>(object);
}
inline void note_broken_specification(_Unwind_Exception& exception, TypeList allowed) {
  exception.barrier_cache.bitpattern[1] = reinterpret_cast<uintptr_t>(allowed);
}
inline TypeList broken_specification(_Unwind_Exception& exception) {
  return reinterpret_cast<TypeList>(exception.barrier_cache.bitpattern[1]);
}

// Here a landing pad for destructors ends with a call that does not name the exception. So each
// task has a stack of those in flight, on which a rethrow from a destructor can put one again.
[[gnu::always_inline]] inline auto& outer_in_flight(_Unwind_Exception& exception) {
  return exception.cleanup_cache.bitpattern[0];
}
[[gnu::always_inline]] inline auto& repeats_in_flight(_Unwind_Exception& exception) {
  return exception.cleanup_cache.bitpattern[1];
}

[[gnu::always_inline]] inline void begin_cleanup(_Unwind_Exception& exception) {
  auto& innermost = exception_state().globals.propagatingExceptions;
  abi::__cxa_exception* const header = abi::__get_exception_header_from_ue(&exception);
  if (innermost == header) [[unlikely]] {
    ++repeats_in_flight(exception);
    return;
  }
  outer_in_flight(exception) = reinterpret_cast<uintptr_t>(innermost);
  repeats_in_flight(exception) = 0;
  innermost = header;
}

[[gnu::always_inline]] inline _Unwind_Exception& end_cleanup(_Unwind_Exception* /*unknown*/) {
  auto& innermost = exception_state().globals.propagatingExceptions;
  _Unwind_Exception& exception = innermost->unwindHeader;
  if (repeats_in_flight(exception) != 0) [[unlikely]] {
    --repeats_in_flight(exception);
  } else {
    innermost = reinterpret_cast<abi::__cxa_exception*>(outer_in_flight(exception));
  }
  return exception;
}

#else

constexpr _Unwind_Reason_Code unwinding_failed = _URC_FATAL_PHASE1_ERROR;

[[gnu::always_inline]] inline auto& stop_function_of(_Unwind_Exception& exception) {
  return exception.private_1;
}
[[gnu::always_inline]] inline auto& stop_argument_of(_Unwind_Exception& exception) {
  return exception.private_2;
}
[[gnu::always_inline]] inline void note_caught_object(_Unwind_Exception& exception, void* object) {
  abi::__get_exception_header_from_ue(&exception)->adjustedPtr = object;
}
inline void note_broken_specification(_Unwind_Exception& exception, TypeList allowed) {
  abi::__get_exception_header_from_ue(&exception)->actionRecord =
      reinterpret_cast<const unsigned char*>(allowed);
}
inline TypeList broken_specification(_Unwind_Exception& exception) {
  return reinterpret_cast<TypeList>(abi::__get_exception_header_from_ue(&exception)->actionRecord);
}

[[gnu::always_inline]] inline void begin_cleanup(_Unwind_Exception& /*exception*/) {}
[[gnu::always_inline]] inline _Unwind_Exception& end_cleanup(_Unwind_Exception* exception) {
  return *exception;
}

#endif

}  // namespace hinoki::runtime
