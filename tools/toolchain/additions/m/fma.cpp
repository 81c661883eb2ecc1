// x * y + z, rounded once. newlib rounds twice.

#include <math.h>

#include "kernels.h"

namespace {

// The number (high * 2^64 + low) * 2^exponent.
struct Wide {
  uint64_t high;
  uint64_t low;
  int exponent;

  // The lowest bit remembers whether any were lost.
  void raise_exponent_to(int wanted) {
    for (; exponent < wanted && (high != 0 || low > 1); ++exponent) {
      low = high << 63 | low >> 1 | (low & 1);
      high >>= 1;
    }
    exponent = wanted;
  }

  [[nodiscard]] bool is_below(const Wide& other) const {
    return high != other.high ? high < other.high : low < other.low;
  }
};

// The factors' lowest bits are zero, so halving them loses nothing and leaves room for a carry.
Wide product(const ieee::Scaled& x, const ieee::Scaled& y) {
  const uint64_t x_high = x.mantissa >> 33;
  const uint64_t x_low = x.mantissa >> 1 & UINT32_MAX;
  const uint64_t y_high = y.mantissa >> 33;
  const uint64_t y_low = y.mantissa >> 1 & UINT32_MAX;
  const uint64_t bottom = x_low * y_low;
  const uint64_t middle = x_high * y_low + x_low * y_high + (bottom >> 32);
  return {x_high * y_high + (middle >> 32), middle << 32 | (bottom & UINT32_MAX),
          x.exponent + y.exponent + 2};
}

Wide sum(const Wide& larger, const Wide& smaller, bool subtracts) {
  if (subtracts) {
    return {larger.high - smaller.high - (larger.low < smaller.low ? 1 : 0),
            larger.low - smaller.low, larger.exponent};
  }
  const uint64_t low = larger.low + smaller.low;
  return {larger.high + smaller.high + (low < larger.low ? 1 : 0), low, larger.exponent};
}

ieee::Scaled narrowed(Wide number) {
  if (number.high != 0)
    number.raise_exponent_to(number.exponent + 64 - __builtin_clzll(number.high));
  return {number.low, number.exponent};
}

template <class Real>
Real fused(Real x, Real y, Real z) {
  using namespace ieee;
  if (!is_finite(x) || !is_finite(y) || is_zero(x) || is_zero(y)) return x * y + z;
  if (!is_finite(z)) return z;
  if (is_zero(z)) return reported(x * y, x, y);

  Wide first = product(unpack(x), unpack(y));
  const Scaled addend = unpack(z);
  Wide second{addend.mantissa >> 2, 0, addend.exponent - 62};
  const int exponent = first.exponent > second.exponent ? first.exponent : second.exponent;
  first.raise_exponent_to(exponent);
  second.raise_exponent_to(exponent);

  const bool subtracts = (is_negative(x) != is_negative(y)) != is_negative(z);
  const bool z_leads = first.is_below(second);
  const Scaled total = narrowed(sum(z_leads ? second : first, z_leads ? first : second, subtracts));
  if (total.mantissa == 0) return 0;
  const bool is_below_zero = is_negative(z) != (subtracts && !z_leads);
  return reported(from_bits<Real>(ieee::round<Real>(total), is_below_zero), x, y);
}

}  // namespace

[[gnu::weak]] float fmaf(float x, float y, float z) { return fused(x, y, z); }
[[gnu::weak]] double fma(double x, double y, double z) { return fused<Double>(x, y, z); }
