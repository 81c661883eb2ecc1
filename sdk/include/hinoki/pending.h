// Pending errors, for C and C++ code that must not throw. See docs/pending-errors.md.
//
// A function that fails raises an error in its task's slot and returns. Its callers check the slot
// and return in turn, until one handles the error and clears it.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The kind of a parked C++ exception. Every other number is the application's.
enum { HINOKI_ERROR_EXCEPTION = -32767 };

/// Strings are not copied, so they must outlive the error.
struct HinokiErrorCause {
  int kind;
  const char* message;
  const char* file;  // null if there is no cause
  int line;
};

struct HinokiError {
  int kind;
  const char* message;
  const char* file;
  int line;
  /// The first error, if this one was raised while it was still pending.
  struct HinokiErrorCause cause;
};

/// Whether the slot of the calling task holds an error. Handlers share one slot.
bool hinoki_has_pending_error(void);
/// Null if none is pending. Valid until the slot changes.
const struct HinokiError* hinoki_pending_error(void);
/// Empties the slot, and frees a parked exception.
void hinoki_clear_pending_error(void);
/// Makes an error pending. If one is already, the earliest stays as its cause.
void hinoki_raise_error(int kind, const char* message, const char* file, int line);

/// Raises an error, and returns the value that follows the message, if any.
#define HINOKI_RAISE(kind, message, ...)                   \
  do {                                                     \
    hinoki_raise_error(kind, message, __FILE__, __LINE__); \
    return __VA_ARGS__;                                    \
  } while (0)

/// Runs the statement, then returns the value that follows it, if any, if an error is pending.
#define HINOKI_TRY(statement, ...)                      \
  do {                                                  \
    statement;                                          \
    if (hinoki_has_pending_error()) return __VA_ARGS__; \
  } while (0)

/// Stops with a report if an error is pending here, or when the scope ends.
#define HINOKI_ERROR_MARK()                                                        \
  __attribute__((cleanup(hinoki_leave_error_mark), unused)) struct HinokiErrorMark \
  HINOKI_MARK_NAME_(__COUNTER__) = hinoki_enter_error_mark(__FILE__, __LINE__)

/// Sets a pending error aside until the scope ends. The scope must handle its own errors.
#define HINOKI_PRESERVE_ERROR()                                                      \
  __attribute__((cleanup(hinoki_restore_error), unused)) struct HinokiPreservedError \
  HINOKI_MARK_NAME_(__COUNTER__) = hinoki_preserve_error(__FILE__, __LINE__)

// The functions under the marks. Their structures are opaque.

struct HinokiErrorMark {
  const char* file;
  int line;
};

struct HinokiErrorSlot {
  struct HinokiError error;
  void* exception;
  void (*release_exception)(void** exception);
};

struct HinokiPreservedError {
  struct HinokiErrorSlot slot;
  struct HinokiErrorMark mark;
};

struct HinokiErrorMark hinoki_enter_error_mark(const char* file, int line);
void hinoki_leave_error_mark(const struct HinokiErrorMark* mark);
struct HinokiPreservedError hinoki_preserve_error(const char* file, int line);
void hinoki_restore_error(const struct HinokiPreservedError* preserved);

// The rest is private.

#define HINOKI_MARK_NAME_(number) HINOKI_MARK_JOIN_(number)
#define HINOKI_MARK_JOIN_(number) hinoki_mark_##number

struct HinokiErrorSlot* hinoki_error_slot_(void);

#ifdef __cplusplus
}

#if __cpp_exceptions
extern "C++" {
#include <hinoki/detail/error_bridge.h>
}
#endif
#endif
