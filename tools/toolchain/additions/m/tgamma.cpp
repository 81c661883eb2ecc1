// newlib takes exp(lgamma(x)), which loses up to three digits and misses the factorials.

#include <math.h>

#include "kernels.h"

namespace {

// Every factorial that a double holds exactly comes from below this.
constexpr int stirling_start = 24;
// Past this, the result is infinite or zero.
template <class Real>
constexpr int out_of_range = sizeof(Real) == 8 ? 190 : 45;

float nearest_integer(float x) { return rintf(x); }
[[maybe_unused]] double nearest_integer(double x) { return rint(x); }
float sine(float x) { return sinf(x); }
[[maybe_unused]] double sine(double x) { return sin(x); }

// The result as a product, since it may be in range when its reciprocal is not.
template <class Real>
struct Factors {
  Real first;
  Real second;
};

template <class Real>
Factors<Real> by_recurrence(Real x) {
  // Between 1 and 2 the logarithm is so small that its error does not show.
  int sign = 0;
  if (x < 1) return {kernel::exp(kernel::lgamma(x + 1, &sign)), 1 / x};
  Real product = 1;
  while (x > 2) product *= --x;
  return {kernel::exp(kernel::lgamma(x, &sign)), product};
}

template <class Real>
Factors<Real> by_stirling(Real x) {
  constexpr Real terms[] = {1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12};
  constexpr auto root_of_two_pi = Real(2.5066282746310005024);
  Real series = 0;
  for (const Real term : terms) series = series / (x * x) + term;
  const Real half_power = kernel::pow(x, x / 2 - Real(0.25));
  return {half_power * kernel::exp(-x) * kernel::exp(series / x) * root_of_two_pi, half_power};
}

template <class Real>
Factors<Real> of_positive(Real x) {
  return x < stirling_start ? by_recurrence(x) : by_stirling(x);
}

template <class Real>
Real by_reflection(Real x) {
  const Real whole = nearest_integer(x);
  if (whole == x) return Real(NAN);
  const bool is_odd = nearest_integer(whole / 2) * 2 != whole;
  const Real wave = sine(Real(M_PI) * (is_odd ? whole - x : x - whole));
  if (-x > out_of_range<Real>) {
    errno = ERANGE;
    return 0 * wave;
  }
  const Factors<Real> mirror = of_positive(-x);
  return Real(M_PI) / (-x * wave) / mirror.first / mirror.second;
}

template <class Real>
Real gamma_function(Real x) {
  if (ieee::is_nan(x)) return x;
  if (x > out_of_range<Real>) return Real(INFINITY);
  if (x <= Real(-0.5)) return by_reflection(x);
  const Factors<Real> factors = of_positive(x);
  return factors.first * factors.second;
}

}  // namespace

[[gnu::weak]] float tgammaf(float x) { return reported(gamma_function(x), x); }
[[gnu::weak]] double tgamma(double x) { return reported<Double>(gamma_function<Double>(x), x); }
