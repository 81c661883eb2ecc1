/* Fields, bits and dropped comparisons, which the H8's machine description got wrong. */
#include <hinoki/test.h>
#include <stdint.h>

#define OPAQUE __attribute__((noipa))

struct __attribute__((packed)) Header {
  uint16_t flags;
};

OPAQUE static void set_flag(struct Header* header) { header->flags |= 8; }
OPAQUE static uint32_t middle_bytes(uint32_t word) { return word >> 8 & 0xffff; }

HINOKI_TEST(packed_fields_and_middle_bytes) {
  struct Header header = {0x1234};
  set_flag(&header);
  HINOKI_CHECK_EQ(header.flags, 0x123c);
  HINOKI_CHECK_EQ(middle_bytes(0x12345678), 0x3456);
}

static volatile uint32_t seen;

OPAQUE static uint32_t add_upper_half(uint32_t value) {
  value += 0x30000;
  if (value == 0) seen = 1;
  return value;
}

OPAQUE static uint16_t add_upper_byte(uint16_t value) {
  value += 0x300;
  if (value == 0) seen = 1;
  return value;
}

HINOKI_TEST(a_sum_is_zero_only_if_both_halves_are) {
  seen = 0;
  HINOKI_CHECK_EQ(add_upper_half(0xfffd0005), 5);
  HINOKI_CHECK_EQ(seen, 0);
  HINOKI_CHECK_EQ(add_upper_byte(0xfd05), 5);
  HINOKI_CHECK_EQ(seen, 0);
}

/* As tick counts and sequence numbers are compared. */
OPAQUE static int32_t distance_ahead(uint32_t a, uint32_t b) {
  const int32_t distance = (int32_t)(a - b);
  if (distance == 0) {
    seen = 1;
  } else if (distance > 0) {
    seen = distance;
    return distance;
  }
  return -1;
}

HINOKI_TEST(a_difference_that_wraps_keeps_its_sign) {
  HINOKI_CHECK_EQ(distance_ahead(0x80000001, 0x7fffffff), 2);
  HINOKI_CHECK_EQ(distance_ahead(0x7fffffff, 0x80000001), -1);
}

OPAQUE static uint32_t test_sum_after_merging(uint32_t fraction, uint32_t exponent,
                                              uint32_t count) {
  count -= fraction;
  fraction |= exponent << 23;
  if (count == 0) seen = fraction;
  return fraction + count;
}

HINOKI_TEST(a_test_follows_a_shift_by_23) {
  seen = 0;
  test_sum_after_merging(5, 1, 5);
  HINOKI_CHECK_EQ(seen, 0x800005);
}

#ifdef __H8300H__
/* Written as for older compilers, with no "cc". */
OPAQUE static uint32_t test_across_assembly(uint32_t a, uint32_t b) {
  a -= b;
  __asm__ volatile("sub.l %0,%0" : "+r"(b) : "r"(a));
  if (a == 0) seen = 1;
  return a + b;
}

HINOKI_TEST(inline_assembly_may_change_the_flags) {
  seen = 0;
  HINOKI_CHECK_EQ(test_across_assembly(7, 2), 5);
  HINOKI_CHECK_EQ(seen, 0);
}
#endif
