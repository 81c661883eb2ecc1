// The results of kernel calls, which the compiler does not let you drop.
#pragma once

#include <hinoki/detail/handle.h>
#include <hinoki/stop.h>

#include <exception>

// A warning would scroll by once, and never be seen again in an incremental build.
#pragma GCC diagnostic error "-Wunused-result"

/// Reports a failed call that nothing can catch, and stops.
extern "C" [[noreturn]] void hinoki_report_error_code(ER code) noexcept;
extern "C" const char* hinoki_error_name(ER code) noexcept;

namespace hinoki {

/// What check() throws. what() is the code's name, such as "E_TMOUT".
class KernelError : public std::exception {
 public:
  explicit KernelError(ER code) : code_(code) {}
  /// The uITRON error code.
  ER code() const { return code_; }
  const char* what() const noexcept override { return hinoki_error_name(code_); }

 private:
  ER code_;
};

namespace detail {
#if __cpp_exceptions
[[noreturn, gnu::cold, gnu::noinline]] inline void throw_kernel_error(ER code) {
  if (sns_ctx()) hinoki_report_error_code(code);
  if (code == E_RLWAI) stop_point();
  throw KernelError(code);
}
#endif
}  // namespace detail

/// Success, or a uITRON error code.
class [[nodiscard]] Status {
 public:
  HINOKI_INLINE_ constexpr explicit Status(ER code) : code_(code) {}

  /// True on success.
  HINOKI_INLINE_ constexpr explicit operator bool() const { return code_ >= 0; }
  /// E_OK, or the uITRON error code.
  HINOKI_INLINE_ constexpr ER code() const { return code_; }
  /// The time ran out, or a try_ call would have had to wait.
  HINOKI_INLINE_ constexpr bool timed_out() const { return code_ == E_TMOUT; }
  /// The code's name, such as "E_TMOUT".
  const char* name() const { return hinoki_error_name(code_); }

  /// On failure, throws KernelError, or Stop if a stop request ended the wait. In a handler or
  /// without exceptions, stops with a report.
  HINOKI_INLINE_ void check() const {
#if __cpp_exceptions
    if (code_ < 0) detail::throw_kernel_error(code_);
#else
    if (code_ < 0) hinoki_report_error_code(code_);
#endif
  }
  /// Drops the result on purpose.
  HINOKI_INLINE_ constexpr void ignore() const {}

  HINOKI_INLINE_ friend constexpr bool operator==(Status status, ER code) {
    return status.code_ == code;
  }

 private:
  ER code_;
};

/// A value, or the error that the call gave instead. `Value` is plain data.
template <class Value>
class [[nodiscard]] Result : public Status {
 public:
  HINOKI_INLINE_ constexpr explicit Result(ER error) : Status(error), nothing_{} {}
  HINOKI_INLINE_ constexpr Result(ER success, const Value& value)
      : Status(success), value_(value) {}

  /// Fails as check() does if there is no value.
  HINOKI_INLINE_ Value value() const {
    check();
    return value_;
  }
  /// The value, or `other` on failure.
  HINOKI_INLINE_ constexpr Value value_or(const Value& other) const {
    return *this ? value_ : other;
  }
  /// Only for a result that has been tested.
  HINOKI_INLINE_ constexpr const Value& operator*() const { return value_; }
  HINOKI_INLINE_ constexpr const Value* operator->() const { return &value_; }

 private:
  struct Nothing {};
  union {
    Nothing nothing_;
    Value value_;
  };
};

namespace detail {

/// `output` is a reference so that it is read after the call that yields `code`, and only if the
/// kernel has written it.
template <class Value>
HINOKI_INLINE_ inline Result<Value> result(ER code, const Value& output) {
  return code < 0 ? Result<Value>(code) : Result<Value>(code, output);
}

/// For the ref_ calls.
template <class Packet, auto refer>
HINOKI_INLINE_ inline Result<Packet> state(ID id) {
  Packet packet;
  const ER code = refer(id, &packet);
  if (code < 0) return Result<Packet>(code);
  // By way of a copy whose address is not taken, GCC moves only the members that are used.
  Packet copy = packet;
  return Result<Packet>(code, copy);
}

}  // namespace detail
}  // namespace hinoki
