/* Reads a floating-point number one character at a time, for strtod, wcstod and the scanf family.
 * The result is correctly rounded however many digits there are. It needs no heap. */
#ifndef _SYS__REAL_READER_H
#define _SYS__REAL_READER_H

#ifdef __cplusplus
extern "C" {
#endif

/* A number halfway between two doubles has at most 768 digits, and between two floats 113. */
#define __REAL_READER_LIMBS (__SIZEOF_DOUBLE__ == 8 ? 200 : 36)

struct __real_reader {
  /* How many characters make the number, and how many more were taken in the hope of a longer one.
   * `surplus_text` has the first of those. */
  unsigned length;
  unsigned surplus;
  char surplus_text[6];

  unsigned char state;
  unsigned char kind;
  unsigned char is_negative;
  unsigned char exponent_is_negative;
  unsigned char lost_digits;
  unsigned char letters;
  int digits;
  /* The digits are a fraction, to be multiplied by their base to this power. */
  long point;
  long exponent;
  /* Four digits in each, the most significant first. */
  unsigned short limbs[__REAL_READER_LIMBS];
};

/** Prepares to read a number. White space before it is the caller's to skip. */
void __real_start(struct __real_reader*);

/** Takes the next character, or gives 0 if no number can go on with it. */
int __real_take(struct __real_reader*, unsigned long);

/** Give the number, once. They set errno to ERANGE if it rounds to infinity, or to zero. */
float __real_float(struct __real_reader*);
double __real_double(struct __real_reader*);

#ifdef __cplusplus
}
#endif

#endif
