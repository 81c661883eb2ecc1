// Turns the digits that a reader has collected into the nearest float or double.
//
// The decimal digits are multiplied and divided in place by powers of two, until the bits that are
// wanted come out at the top. Digits that fall off the far end cannot move the number across a
// halfway point, since every such point fits whole, so it is enough to remember that some were
// lost.

#include <errno.h>
#include <string.h>
#include <sys/_real_reader.h>

#include "../ieee.h"
#include "real_kind.h"

namespace {

using Reader = __real_reader;

constexpr uint32_t limb_base = 10000;
// A power of two that no format reaches, and a power of ten.
constexpr int beyond_binary = 2000;
constexpr int beyond_decimal = __SIZEOF_DOUBLE__ == 8 ? 330 : 50;

// The fraction 0.limbs, times limb_base to the power `point`.
struct Decimal {
  Reader& reader;
  int count;
  int point;

  // Gives the part that leaves the fraction. The factor is at most limb_base.
  uint32_t multiply_fraction(uint32_t factor) {
    uint32_t carry = 0;
    for (int index = count; index-- > 0;) {
      const uint32_t product = reader.limbs[index] * factor + carry;
      carry = product / limb_base;
      reader.limbs[index] = product - carry * limb_base;
    }
    while (count > 0 && reader.limbs[count - 1] == 0) --count;
    return carry;
  }

  void multiply(uint32_t factor) {
    const uint32_t carry = multiply_fraction(factor);
    if (carry == 0) return;
    if (count == __REAL_READER_LIMBS) {
      reader.lost_digits = 1;
      --count;
    }
    memmove(reader.limbs + 1, reader.limbs, count++ * sizeof *reader.limbs);
    reader.limbs[0] = carry;
    ++point;
  }

  void divide_by_65536() {
    uint32_t rest = 0;
    int written = 0;
    for (int index = 0; index < count || (rest != 0 && written < __REAL_READER_LIMBS); ++index) {
      rest = rest * limb_base + (index < count ? reader.limbs[index] : 0);
      if (written != 0 || rest > 0xffff) {
        reader.limbs[written++] = rest >> 16;
      } else {
        --point;
      }
      rest &= 0xffff;
    }
    if (rest != 0) reader.lost_digits = 1;
    count = written;
  }
};

long signed_exponent(const Reader& reader) {
  return reader.exponent_is_negative != 0 ? -reader.exponent : reader.exponent;
}

ieee::Scaled scale_decimal(Reader& reader) {
  const long power = reader.point + signed_exponent(reader);
  if (power > beyond_decimal) return {1, beyond_binary};
  if (power < -beyond_decimal) return {1, -beyond_binary};
  Decimal value{reader, (reader.digits + 3) / 4, static_cast<int>(power >> 2)};
  for (long left = power & 3; left > 0; --left) value.multiply(10);

  ieee::Scaled number{0, 0};
  for (; value.point > 0; number.exponent += 16) value.divide_by_65536();
  for (; value.point < 0; number.exponent -= 13) value.multiply(1 << 13);
  for (; value.count != 0 && number.mantissa >> 56 == 0; number.exponent -= 8) {
    number.mantissa = number.mantissa << 8 | value.multiply_fraction(1 << 8);
  }
  if (value.count != 0) reader.lost_digits = 1;
  return number;
}

ieee::Scaled scale_hexadecimal(Reader& reader) {
  const int count = (reader.digits + 3) / 4;
  uint64_t mantissa = 0;
  for (int index = 0; index < 4; ++index) {
    mantissa = mantissa << 16 | (index < count ? reader.limbs[index] : 0);
  }
  for (int index = 4; index < count; ++index) {
    if (reader.limbs[index] != 0) reader.lost_digits = 1;
  }
  const long power = 4 * reader.point - 64 + signed_exponent(reader);
  if (power > beyond_binary) return {1, beyond_binary};
  return {mantissa, power < -beyond_binary ? -beyond_binary : static_cast<int>(power)};
}

ieee::Scaled scale(Reader& reader) {
  ieee::Scaled number = reader.kind == decimal ? scale_decimal(reader) : scale_hexadecimal(reader);
  number.normalize();
  number.mantissa |= reader.lost_digits;
  return number;
}

template <class Real>
Real value_of(Reader& reader) {
  using Format = ieee::Format<Real>;
  if (reader.length == 0) return 0;
  typename Format::Bits magnitude = 0;
  if (reader.kind == infinite) {
    magnitude = Format::infinity;
  } else if (reader.kind == not_a_number) {
    magnitude = Format::quiet_nan;
  } else if (reader.digits != 0) {
    magnitude = ieee::round<Real>(scale(reader));
    if (magnitude == 0 || magnitude == Format::infinity) errno = ERANGE;
  }
  return ieee::from_bits<Real>(magnitude, reader.is_negative != 0);
}

}  // namespace

float __real_float(Reader* reader) { return value_of<float>(*reader); }

double __real_double(Reader* reader) {
  return sizeof(double) == sizeof(float) ? __real_float(reader) : value_of<double>(*reader);
}
