// The IEEE 754 binary formats, handled as integers.
#pragma once

#include <stdint.h>

namespace ieee {

template <unsigned Size>
struct Layout;

template <>
struct Layout<4> {
  using Bits = uint32_t;
  static constexpr int fraction_bits = 23;
  static constexpr int bias = 127;
};

template <>
struct Layout<8> {
  using Bits = uint64_t;
  static constexpr int fraction_bits = 52;
  static constexpr int bias = 1023;
};

template <class Real>
struct Format : Layout<sizeof(Real)> {
  using typename Layout<sizeof(Real)>::Bits;
  static constexpr Bits sign = Bits{1} << (8 * sizeof(Real) - 1);
  static constexpr Bits least_normal = Bits{1} << Format::fraction_bits;
  static constexpr Bits infinity = sign - least_normal;
  static constexpr Bits quiet_nan = infinity | least_normal >> 1;
};

template <class Real>
constexpr auto bits_of(Real value) {
  return __builtin_bit_cast(typename Format<Real>::Bits, value);
}

template <class Real>
constexpr auto magnitude_of(Real value) {
  return bits_of(value) & ~Format<Real>::sign;
}

template <class Real>
constexpr Real from_bits(typename Format<Real>::Bits magnitude, bool is_negative = false) {
  return __builtin_bit_cast(Real, is_negative ? magnitude | Format<Real>::sign : magnitude);
}

// Without an FPU, these are far cheaper than comparisons.
constexpr bool is_zero(auto value) { return magnitude_of(value) == 0; }
constexpr bool is_negative(auto value) { return bits_of(value) != magnitude_of(value); }
constexpr bool is_finite(auto value) {
  return magnitude_of(value) < Format<decltype(value)>::infinity;
}
constexpr bool is_nan(auto value) {
  return magnitude_of(value) > Format<decltype(value)>::infinity;
}

/// The number mantissa * 2^exponent.
struct Scaled {
  uint64_t mantissa;
  int exponent;

  /// Moves the highest bit to the top. The mantissa must not be zero.
  constexpr void normalize() {
    const int spare = __builtin_clzll(mantissa);
    mantissa <<= spare;
    exponent -= spare;
  }
};

/// The normalized magnitude of a value that is finite and not zero.
template <class Real>
Scaled unpack(Real value) {
  using F = Format<Real>;
  const auto biased = static_cast<int>(magnitude_of(value) >> F::fraction_bits);
  const auto fraction = bits_of(value) & (F::least_normal - 1);
  Scaled number{biased != 0 ? fraction | F::least_normal : fraction,
                (biased != 0 ? biased : 1) - F::bias - F::fraction_bits};
  number.normalize();
  return number;
}

/// The nearest magnitude, or the even one of two. The mantissa must not be zero. If bits were lost
/// below it, it must have at least 56 bits, with the lowest set.
template <class Real>
typename Format<Real>::Bits round(Scaled number) {
  using F = Format<Real>;
  number.normalize();
  int biased = number.exponent + 63 + F::bias;
  int dropped = 63 - F::fraction_bits;
  if (biased > 2 * F::bias) return F::infinity;
  if (biased < 1) {
    dropped += 1 - biased;
    biased = 1;
  }
  if (dropped > 64) return 0;
  const auto kept = static_cast<typename F::Bits>(number.mantissa >> (dropped - 1) >> 1);
  const uint64_t rest = number.mantissa << (64 - dropped);
  constexpr uint64_t half = uint64_t{1} << 63;
  const bool goes_up = rest > half || (rest == half && (kept & 1) != 0);
  // The mantissa's leading bit, and any carry, add to the exponent.
  return (biased - 1) * F::least_normal + kept + (goes_up ? 1 : 0);
}

}  // namespace ieee
