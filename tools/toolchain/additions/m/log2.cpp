// newlib divides log(x) by log(2), which misses the integer at some powers of two.

#include <math.h>

#include "kernels.h"

namespace {

template <class Real>
Real binary_logarithm(Real x) {
  if (ieee::is_zero(x) || ieee::is_negative(x) || !ieee::is_finite(x)) {
    return reported(kernel::log(x), x);
  }
  // x is a power of two times a factor from 0.75 to 1.5, whose logarithm cannot cancel it.
  const ieee::Scaled number = ieee::unpack(x);
  const int shift = number.mantissa >> 62 == 3 ? 64 : 63;
  const Real factor = ieee::from_bits<Real>(ieee::round<Real>({number.mantissa, -shift}));
  return Real(number.exponent + shift) + kernel::log(factor) * Real(M_LOG2E);
}

}  // namespace

[[gnu::weak]] float log2f(float x) { return binary_logarithm(x); }
[[gnu::weak]] double log2(double x) { return binary_logarithm<Double>(x); }
