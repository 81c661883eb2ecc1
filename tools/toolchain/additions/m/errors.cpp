// The functions that can fail. math_errhandling promises errno, which newlib's own never set.

#include <math.h>

#include "kernels.h"

namespace {

// For functions that give zero only from a zero or an infinity, or by underflow.
template <class Real>
Real never_zero(Real result, Real x, Real y = 0) {
  if (ieee::is_zero(result) && !ieee::is_zero(x) && ieee::is_finite(x) && ieee::is_finite(y)) {
    errno = ERANGE;
  }
  return reported(result, x, y);
}

}  // namespace

#define DEFINE_UNARY(name, check)                                            \
  [[gnu::weak]] float name##f(float x) { return check(kernel::name(x), x); } \
  [[gnu::weak]] double name(double x) { return check<Double>(kernel::name(Double(x)), x); }

#define DEFINE_BINARY(name, check)                                                          \
  [[gnu::weak]] float name##f(float x, float y) { return check(kernel::name(x, y), x, y); } \
  [[gnu::weak]] double name(double x, double y) {                                           \
    return check<Double>(kernel::name(Double(x), y), x, y);                                 \
  }

DEFINE_UNARY(acos, reported)
DEFINE_UNARY(acosh, reported)
DEFINE_UNARY(asin, reported)
DEFINE_UNARY(atanh, reported)
DEFINE_UNARY(cosh, reported)
DEFINE_UNARY(exp, never_zero)
DEFINE_UNARY(log, reported)
DEFINE_UNARY(log10, reported)
DEFINE_UNARY(sinh, reported)
DEFINE_UNARY(sqrt, reported)
DEFINE_BINARY(fmod, reported)
DEFINE_BINARY(hypot, reported)
DEFINE_BINARY(pow, never_zero)
DEFINE_BINARY(remainder, reported)

[[gnu::weak]] float lgammaf_r(float x, int* sign) { return reported(kernel::lgamma(x, sign), x); }
[[gnu::weak]] double lgamma_r(double x, int* sign) {
  return reported<Double>(kernel::lgamma(Double(x), sign), x);
}

[[gnu::weak]] float lgammaf(float x) { return lgammaf_r(x, &signgam); }
[[gnu::weak]] double lgamma(double x) { return lgamma_r(x, &signgam); }
