// The unwinder, in place of libgcc's and of libstdc++'s personality routine.

#include "hinoki_settings.h"

#if HINOKI_EXCEPTIONS

#include <cxxabi.h>

#include "unwind_notes.h"
#include "unwind_table.h"

namespace hinoki::runtime {

// Loads the frame's registers, and jumps to its pc.
extern "C" [[noreturn]] void hinoki_land(_Unwind_Exception* exception, int selector,
                                         const Frame* frame);

namespace {

[[gnu::always_inline]] inline bool is_forced(_Unwind_Exception& exception) {
  return stop_function_of(exception) != 0;
}

// What clauses are matched against. The object is null unless the exception is an ordinary one.
struct Thrown {
  const std::type_info* type;
  void* object;

  [[gnu::always_inline]] static Thrown of(_Unwind_Exception& exception) {
    if (is_forced(exception)) return {&typeid(abi::__forced_unwind), nullptr};
    if (is_foreign(&exception)) return {&typeid(abi::__foreign_exception), nullptr};
    void* const object = abi::__get_object_from_ue(&exception);
    return {abi::__get_exception_header_from_obj(object)->exceptionType, object};
  }

  // If so, the object becomes what that handler receives: a base, or a pointer's value.
  [[gnu::always_inline]] bool is_caught_as(const std::type_info& wanted) {
    void* adjusted = type->__is_pointer_p() ? *static_cast<void**>(object) : object;
    if (&wanted != type && !wanted.__do_catch(type, &adjusted, 1)) return false;
    object = adjusted;
    return true;
  }
};

// A forced or foreign exception breaks only an empty specification.
[[gnu::cold, gnu::noinline]] bool is_allowed(Thrown thrown, TypeList allowed) {
  for (; *allowed != nullptr; ++allowed) {
    if (thrown.object == nullptr || thrown.is_caught_as(**allowed)) return true;
  }
  return false;
}

// The first clause that takes the exception, or else the one that ends the list.
[[gnu::noinline]] const Clause* choose_clause(const Clause* clause, _Unwind_Exception& exception) {
  Thrown thrown = Thrown::of(exception);
  const bool is_ordinary = thrown.object != nullptr;
  for (; clause->selector != 0; ++clause) {
    if (clause->selector < 0) {
      if (!is_allowed(thrown, clause->allowed)) break;
    } else if (clause->caught == nullptr || thrown.is_caught_as(*clause->caught)) {
      if (is_ordinary) note_caught_object(exception, thrown.object);
      break;
    }
  }
  return clause;
}

// Tells whoever forces the unwinding of a frame, or of the stack's end. False if it is to stop.
[[gnu::cold, gnu::noinline]] bool consult_stop_function(_Unwind_Exception& exception, Frame& frame,
                                                        bool at_end) {
  const auto stop = reinterpret_cast<_Unwind_Stop_Fn>(stop_function_of(exception));
  const int actions = _UA_FORCE_UNWIND | _UA_CLEANUP_PHASE | (at_end ? _UA_END_OF_STACK : 0);
  return stop(1, actions, exception.exception_class, &exception, &frame,
              reinterpret_cast<void*>(stop_argument_of(exception))) == _URC_NO_REASON;
}

// Makes the frame its caller's or, with no step, the end of the stack.
[[gnu::always_inline]] inline void leave(Frame& frame, const Step* step) {
  if (step != nullptr) [[likely]] {
    step->take(frame);
  } else {
    frame.pc = 0;
  }
}

struct Landing {
  const Site* site;  // null at the end of the stack
  const Clause* clause;

  [[gnu::always_inline]] bool is_cleanup() const { return clause->selector == 0 && site->pad != 0; }
};

// Moves the frame outwards to the first call at which the exception has something to do.
template <bool PassesCleanups>
[[gnu::always_inline]] inline Landing search(_Unwind_Exception& exception, Frame& frame) {
  for (;;) {
    const Entry entry = Entry::of(frame);
    if (!PassesCleanups && is_forced(exception)) [[unlikely]] {
      if (!consult_stop_function(exception, frame, entry.ends_stack())) return {};
    }
    if (entry.is_site()) {
      const Site& site = entry.site();
      const Clause* clause = site.handling->clauses;
      if (clause->selector != 0) clause = choose_clause(clause, exception);
      if (clause->selector != 0 || site.pad == 0 || (!PassesCleanups && clause->has_cleanup != 0)) {
        return {&site, clause};
      }
    } else if (entry.ends_stack()) {
      return {};
    }
    leave(frame, entry.step());
  }
}

[[gnu::noinline]] bool has_handler(_Unwind_Exception& exception, const Frame& first) {
  Frame frame = first;
  return search<true>(exception, frame).site != nullptr;
}

// Returns only for an ordinary exception that breaks a specification, whose pad will report it.
[[gnu::cold, gnu::noinline]] void note_violation(_Unwind_Exception& exception,
                                                 const Clause& clause) noexcept {
  const bool is_ordinary = !is_forced(exception) && !is_foreign(&exception);
  if (clause.selector == 0) {
    if (!is_ordinary) std::terminate();
    abi::__cxa_begin_catch(&exception);
    abi::__terminate(abi::__get_exception_header_from_ue(&exception)->terminateHandler);
  }
  if (!is_ordinary) abi::__unexpected(abi::__unexpected_handler);
  note_broken_specification(exception, clause.allowed);
}

// Goes on at the next landing pad, and returns if there is none. An ordinary exception that nothing
// catches runs no destructor, so that its report shows the whole stack as it was.
[[gnu::noinline]] void unwind(_Unwind_Exception& exception, Frame& frame, bool may_be_uncaught) {
  const Landing landing = search<false>(exception, frame);
  if (landing.site == nullptr) return;
  if (landing.is_cleanup()) {
    if (may_be_uncaught && !has_handler(exception, frame)) return;
    begin_cleanup(exception);
  } else if (landing.clause->selector <= 0) [[unlikely]] {
    note_violation(exception, *landing.clause);
  }
  frame.sp += landing.site->handling->arguments_size;
  frame.pc = landing.site->pad;
  hinoki_land(&exception, landing.clause->selector, &frame);
}

}  // namespace

// The port's unwind.S passes each of these the arguments of the ABI's call, and its caller's frame.
extern "C" {

_Unwind_Reason_Code hinoki_raise(_Unwind_Exception* exception, Frame& frame) {
  stop_function_of(*exception) = 0;
  unwind(*exception, frame, true);
  return _URC_END_OF_STACK;
}

_Unwind_Reason_Code hinoki_force_unwinding(_Unwind_Exception* exception, _Unwind_Stop_Fn stop,
                                           void* argument, Frame& frame) {
  stop_function_of(*exception) = reinterpret_cast<uintptr_t>(stop);
  stop_argument_of(*exception) = reinterpret_cast<uintptr_t>(argument);
  unwind(*exception, frame, false);
  return _URC_END_OF_STACK;
}

[[noreturn]] void hinoki_resume_unwinding(_Unwind_Exception* argument, Frame& frame) {
  _Unwind_Exception& exception = end_cleanup(argument);
  leave(frame, Entry::of(frame).step());
  unwind(exception, frame, false);
  std::terminate();
}

_Unwind_Reason_Code hinoki_trace_frames(_Unwind_Trace_Fn trace, void* argument, Frame& frame) {
  for (Entry entry = Entry::of(frame); !entry.ends_stack(); entry = Entry::of(frame)) {
    if (trace(&frame, argument) != _URC_NO_REASON) return unwinding_failed;
    leave(frame, entry.step());
  }
  return _URC_END_OF_STACK;
}

_Unwind_Reason_Code _Unwind_Resume_or_Rethrow(_Unwind_Exception* exception) {
  if (!is_forced(*exception)) return _Unwind_RaiseException(exception);
  return _Unwind_ForcedUnwind(exception,
                              reinterpret_cast<_Unwind_Stop_Fn>(stop_function_of(*exception)),
                              reinterpret_cast<void*>(stop_argument_of(*exception)));
}

void _Unwind_DeleteException(_Unwind_Exception* exception) {
  if (exception->exception_cleanup == nullptr) return;
  exception->exception_cleanup(_URC_FOREIGN_EXCEPTION_CAUGHT, exception);
}

// The pad of a broken exception specification calls this. The handler may throw something else.
[[gnu::cold]] void __cxa_call_unexpected(void* argument) {
  auto& exception = *static_cast<_Unwind_Exception*>(argument);
  const abi::__cxa_exception& header = *abi::__get_exception_header_from_ue(&exception);
  const TypeList allowed = broken_specification(exception);
  abi::__cxa_begin_catch(&exception);
  const struct EndCatch {
    ~EndCatch() { abi::__cxa_end_catch(); }
  } end_catch;
  try {
    abi::__unexpected(header.unexpectedHandler);
  } catch (...) {
    _Unwind_Exception& replacement = exception_state().globals.caughtExceptions->unwindHeader;
    if (is_allowed(Thrown::of(replacement), allowed)) throw;
    std::bad_exception substitute;
    if (is_allowed({&typeid(substitute), &substitute}, allowed)) throw std::bad_exception();
    abi::__terminate(header.terminateHandler);
  }
}

// What stop functions and tracers can ask about a frame.

_Unwind_Word _Unwind_GetCFA(Frame* frame) { return frame->sp; }

#ifdef __ARM_EABI__

// <unwind.h> makes _Unwind_GetIP and _Unwind_GetGR of this.
_Unwind_VRS_Result _Unwind_VRS_Get(Frame* frame, _Unwind_VRS_RegClass kind, _uw number,
                                   _Unwind_VRS_DataRepresentation form, void* value) {
  const _uw index = number - 4;
  const bool is_known = index < HINOKI_PRESERVED_REGISTER_COUNT || (number >= 13 && number <= 15);
  if (kind != _UVRSC_CORE || form != _UVRSD_UINT32 || !is_known) return _UVRSR_FAILED;
  *static_cast<uintptr_t*>(value) = number > 13    ? frame->pc
                                    : number == 13 ? frame->sp
                                                   : frame->preserved[index];
  return _UVRSR_OK;
}

void _Unwind_Complete(_Unwind_Exception* /*exception*/) {}

#else

_Unwind_Ptr _Unwind_GetIP(Frame* frame) { return frame->pc & HINOKI_RETURN_ADDRESS_BITS; }

_Unwind_Ptr _Unwind_GetIPInfo(Frame* frame, int* is_exact) {
  *is_exact = 0;
  return _Unwind_GetIP(frame);
}

#endif

}  // extern "C"
}  // namespace hinoki::runtime

#endif
