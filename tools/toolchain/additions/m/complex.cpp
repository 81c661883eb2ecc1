// Complex functions. newlib's take the wrong side of a branch cut, and give NaN where a step
// overflows. These use the identities of Kahan's "Branch Cuts for Complex Elementary Functions", in
// which the sign of a zero chooses the side.

#include <math.h>

#include "kernels.h"

namespace {

#define OVERLOAD(name, function)                                                   \
  [[maybe_unused]] float name(float x, auto... y) { return function##f(x, y...); } \
  [[maybe_unused]] double name(double x, auto... y) { return function(x, y...); }
OVERLOAD(magnitude, fabs)
OVERLOAD(with_sign, copysign)
OVERLOAD(angle, atan2)
OVERLOAD(sine, sin)
OVERLOAD(cosine, cos)
OVERLOAD(tangent, tan)
OVERLOAD(area_sine, asinh)
OVERLOAD(log_of_one_plus, log1p)

template <class Real>
struct Point {
  Real x;
  Real y;

  Point swapped() const { return {y, x}; }
  Point times_i() const { return {-y, x}; }
};

template <class Real>
Point<Real> root(Point<Real> z) {
  if (!ieee::is_finite(z.y) && !ieee::is_nan(z.y)) return {magnitude(z.y), z.y};
  if (ieee::is_zero(z.x) && ieee::is_zero(z.y)) return {0, z.y};
  // Scaled, so that the sum neither overflows nor is subnormal.
  const bool is_large = magnitude(z.x) > 1 || magnitude(z.y) > 1;
  const Real scale = is_large ? 0x1p-2 : 0x1p60;
  const Real sum = magnitude(z.x * scale) + kernel::hypot(z.x * scale, z.y * scale);
  const Real larger = kernel::sqrt(sum / 2) * Real(is_large ? 0x1p1 : 0x1p-30);
  const Real smaller = magnitude(z.y) / (2 * larger);
  if (z.x < 0) return {smaller, with_sign(larger, z.y)};
  return {larger, with_sign(smaller, z.y)};
}

template <class Real>
Point<Real> arc_sine(Point<Real> z) {
  const auto below = root<Real>({1 - z.x, -z.y});
  const auto above = root<Real>({1 + z.x, z.y});
  return {angle(z.x, below.x * above.x - below.y * above.y),
          area_sine(below.x * above.y - below.y * above.x)};
}

template <class Real>
Point<Real> arc_cosine(Point<Real> z) {
  const auto below = root<Real>({1 - z.x, -z.y});
  const auto above = root<Real>({1 + z.x, z.y});
  return {2 * angle(below.x, above.x), area_sine(above.x * below.y - above.y * below.x)};
}

template <class Real>
Point<Real> area_cosine(Point<Real> z) {
  const auto turned = arc_cosine(z);
  return {magnitude(turned.y), with_sign(turned.x, z.y)};
}

template <class Real>
Point<Real> area_tangent(Point<Real> z) {
  const Real x = magnitude(z.x);
  const Real size = kernel::hypot(x, z.y);
  if (size > Real(0x1p40)) {
    return {with_sign(ieee::is_finite(size) ? x / size / size : 0, z.x),
            with_sign(Real(M_PI_2), z.y)};
  }
  const Real from_pole = kernel::hypot(1 - x, z.y);
  const Real twice = from_pole < Real(0.5)
                         ? kernel::log(kernel::hypot(1 + x, z.y)) - kernel::log(from_pole)
                         : log_of_one_plus(4 * x / from_pole / from_pole) / 2;
  return {with_sign(twice / 2, z.x), angle(2 * z.y, (1 - x) * (1 + x) - z.y * z.y) / 2};
}

template <class Real>
Point<Real> hyperbolic_tangent(Point<Real> z) {
  const Real slope = tangent(z.y);
  const Real secant_squared = 1 + slope * slope;
  if (magnitude(z.x) > (sizeof(Real) == 4 ? 10 : 22)) {
    return {with_sign(Real(1), z.x), 4 * slope / secant_squared * kernel::exp(-2 * magnitude(z.x))};
  }
  const Real height = kernel::sinh(z.x);
  const Real divisor = 1 + secant_squared * height * height;
  return {secant_squared * kernel::cosh(z.x) * height / divisor, slope / divisor};
}

// A real argument has a real result, even if that overflows.
template <class Real>
Point<Real> on_ellipse(Real width, Real height, Real turn) {
  if (ieee::is_zero(turn)) return {width, with_sign(Real(1), height) * turn};
  return {width * cosine(turn), height * sine(turn)};
}

template <class Real>
Point<Real> exponential(Point<Real> z) {
  const Real radius = kernel::exp(z.x);
  return on_ellipse(radius, radius, z.y);
}

template <class Real>
Point<Real> hyperbolic_sine(Point<Real> z) {
  return on_ellipse(kernel::sinh(z.x), kernel::cosh(z.x), z.y);
}

template <class Real>
Point<Real> hyperbolic_cosine(Point<Real> z) {
  return on_ellipse(kernel::cosh(z.x), kernel::sinh(z.x), z.y);
}

}  // namespace

#define DEFINE_FOR(Type, Real, name, value)                                 \
  extern "C" [[gnu::weak]] __complex__ Type name(__complex__ Type number) { \
    const Point<Real> z = {Real(__real__ number), Real(__imag__ number)};   \
    const Point<Real> result = value;                                       \
    __real__ number = result.x;                                             \
    __imag__ number = result.y;                                             \
    return number;                                                          \
  }
#define DEFINE(name, value)                \
  DEFINE_FOR(float, float, name##f, value) \
  DEFINE_FOR(double, Double, name, value)  \
  DEFINE_FOR(long double, Double, name##l, value)

DEFINE(csqrt, root(z))
DEFINE(casin, arc_sine(z))
DEFINE(casinh, arc_sine(z.swapped()).swapped())
DEFINE(cacos, arc_cosine(z))
DEFINE(cacosh, area_cosine(z))
DEFINE(catanh, area_tangent(z))
DEFINE(catan, area_tangent(z.swapped()).swapped())
DEFINE(cexp, exponential(z))
DEFINE(csinh, hyperbolic_sine(z))
DEFINE(csin, hyperbolic_sine(z.swapped()).swapped())
DEFINE(ccosh, hyperbolic_cosine(z))
DEFINE(ccos, hyperbolic_cosine(z.times_i()))
DEFINE(ctanh, hyperbolic_tangent(z))
DEFINE(ctan, hyperbolic_tangent(z.swapped()).swapped())
