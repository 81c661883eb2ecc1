// The syntax of a floating-point number, as strtod defines it.

#include <stddef.h>
#include <string.h>
#include <sys/_real_reader.h>

#include "real_kind.h"

namespace {

using Reader = __real_reader;

enum State : unsigned char {
  at_start,
  after_sign,
  after_first_zero,
  after_hex_prefix,
  in_integer,
  after_bare_point,
  in_fraction,
  after_exponent_mark,
  after_exponent_sign,
  in_exponent,
  in_word,
  in_nan_payload,
  at_end,
};

// What a character does to the text so far.
enum Verdict { refused, incomplete, complete };

// More than any run of digits that fits in memory can make up for.
constexpr long exponent_limit = 100'000'000;

bool is_letter(char lower) { return lower >= 'a' && lower <= 'z'; }

// Gives 16 or more for what is no digit.
unsigned digit_value(char lower) {
  if (lower >= '0' && lower <= '9') return lower - '0';
  return is_letter(lower) ? lower - 'a' + 10 : 16;
}

Verdict go_to(Reader& reader, State state, Verdict verdict) {
  reader.state = state;
  return verdict;
}

void store_digit(Reader& reader, unsigned digit, unsigned base, bool is_fraction) {
  if (reader.digits == 0 && digit == 0) {
    if (is_fraction) --reader.point;
    return;
  }
  if (!is_fraction) ++reader.point;
  // One limb is left for the digits that a multiplication adds.
  if (reader.digits == 4 * (__REAL_READER_LIMBS - 1)) {
    if (digit != 0) reader.lost_digits = 1;
    return;
  }
  const unsigned place = reader.digits & 3;
  unsigned short& limb = reader.limbs[reader.digits++ / 4];
  for (unsigned later = place; later < 3; ++later) digit *= base;
  limb = place == 0 ? digit : limb + digit;
}

Verdict take_in_mantissa(Reader& reader, char lower) {
  const bool is_hex = reader.kind == hexadecimal;
  const unsigned base = is_hex ? 16 : 10;
  const bool is_fraction = reader.state == after_bare_point || reader.state == in_fraction;
  const bool has_digit =
      reader.state == after_first_zero || reader.state == in_integer || reader.state == in_fraction;
  if (const unsigned digit = digit_value(lower); digit < base) {
    store_digit(reader, digit, base, is_fraction);
    return go_to(reader, is_fraction ? in_fraction : in_integer, complete);
  }
  if (lower == '.' && !is_fraction) {
    return go_to(reader, has_digit ? in_fraction : after_bare_point,
                 has_digit ? complete : incomplete);
  }
  if (has_digit && lower == (is_hex ? 'p' : 'e')) {
    return go_to(reader, after_exponent_mark, incomplete);
  }
  return refused;
}

Verdict take_in_exponent(Reader& reader, char lower) {
  if (reader.state == after_exponent_mark && (lower == '+' || lower == '-')) {
    reader.exponent_is_negative = lower == '-';
    return go_to(reader, after_exponent_sign, incomplete);
  }
  const unsigned digit = digit_value(lower);
  if (digit >= 10) return refused;
  if (reader.exponent < exponent_limit) reader.exponent = reader.exponent * 10 + digit;
  return go_to(reader, in_exponent, complete);
}

Verdict take_in_word(Reader& reader, char lower) {
  const char* const word = reader.kind == infinite ? "infinity" : "nan(";
  if (lower != word[reader.letters]) return refused;
  ++reader.letters;
  if (lower == '(') return go_to(reader, in_nan_payload, incomplete);
  if (lower == 'y') return go_to(reader, at_end, complete);
  return go_to(reader, in_word, reader.letters == 3 ? complete : incomplete);
}

Verdict take_first(Reader& reader, char lower) {
  if (reader.state == at_start && (lower == '+' || lower == '-')) {
    reader.is_negative = lower == '-';
    return go_to(reader, after_sign, incomplete);
  }
  if (lower == '0') return go_to(reader, after_first_zero, complete);
  if (lower != 'i' && lower != 'n') return take_in_mantissa(reader, lower);
  reader.kind = lower == 'i' ? infinite : not_a_number;
  return take_in_word(reader, lower);
}

Verdict take(Reader& reader, char lower) {
  switch (reader.state) {
    case at_start:
    case after_sign:
      return take_first(reader, lower);
    case after_first_zero:
      if (lower != 'x') return take_in_mantissa(reader, lower);
      reader.kind = hexadecimal;
      return go_to(reader, after_hex_prefix, incomplete);
    case after_exponent_mark:
    case after_exponent_sign:
    case in_exponent:
      return take_in_exponent(reader, lower);
    case in_word:
      return take_in_word(reader, lower);
    case in_nan_payload:
      if (lower == ')') return go_to(reader, at_end, complete);
      return is_letter(lower) || digit_value(lower) < 10 || lower == '_' ? incomplete : refused;
    case at_end:
      return refused;
    default:
      return take_in_mantissa(reader, lower);
  }
}

}  // namespace

void __real_start(Reader* reader) { memset(reader, 0, offsetof(Reader, limbs)); }

int __real_take(Reader* reader, unsigned long character) {
  if (character > 'z') return 0;
  const auto letter = static_cast<char>(character);
  const Verdict verdict =
      take(*reader, letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | ' ') : letter);
  if (verdict == complete) {
    reader->length += reader->surplus + 1;
    reader->surplus = 0;
  } else if (verdict == incomplete) {
    if (reader->surplus < sizeof reader->surplus_text) {
      reader->surplus_text[reader->surplus] = letter;
    }
    ++reader->surplus;
  }
  return verdict != refused;
}
