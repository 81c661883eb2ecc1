// newlib's functions that compute a result and report no error, by the type of their argument.
#pragma once

#include <errno.h>

#include "../ieee.h"

/// The type in which a double is computed.
#if __SIZEOF_DOUBLE__ == 8
using Double = double;
#else
using Double = float;
#endif

namespace kernel {

#define DECLARE_KERNEL(name, suffix, Real, ...)            \
  extern "C" Real __ieee754_##suffix(Real, ##__VA_ARGS__); \
  inline Real name(Real x, auto... more) { return __ieee754_##suffix(x, more...); }
#define DECLARE_UNARY(name)            \
  DECLARE_KERNEL(name, name##f, float) \
  DECLARE_KERNEL(name, name, double)
#define DECLARE_BINARY(name)                  \
  DECLARE_KERNEL(name, name##f, float, float) \
  DECLARE_KERNEL(name, name, double, double)

DECLARE_UNARY(acos)
DECLARE_UNARY(acosh)
DECLARE_UNARY(asin)
DECLARE_UNARY(atanh)
DECLARE_UNARY(cosh)
DECLARE_UNARY(exp)
DECLARE_UNARY(log)
DECLARE_UNARY(log10)
DECLARE_UNARY(sinh)
DECLARE_UNARY(sqrt)
DECLARE_BINARY(fmod)
DECLARE_BINARY(hypot)
DECLARE_BINARY(pow)
DECLARE_BINARY(remainder)
DECLARE_KERNEL(lgamma, lgammaf_r, float, int*)
DECLARE_KERNEL(lgamma, lgamma_r, double, int*)

}  // namespace kernel

/// Gives `result`, and sets errno if it is a NaN or an infinity that the arguments were not.
template <class Real>
[[gnu::noinline]] Real reported(Real result, Real x, Real y = 0) {
  if (ieee::is_finite(result)) return result;
  if (ieee::is_nan(result)) {
    if (!ieee::is_nan(x) && !ieee::is_nan(y)) errno = EDOM;
  } else if (ieee::is_finite(x) && ieee::is_finite(y)) {
    errno = ERANGE;
  }
  return result;
}
