#include <hinoki/test.h>

HINOKI_TEST(equal_in_c) {
  HINOKI_CHECK_EQ((signed char)-1, -1LL);
  HINOKI_CHECK_EQ(~0ULL, ~0ULL);
  HINOKI_CHECK_EQ(0x7fffffffffffffffULL, 0x7fffffffffffffffLL);
  HINOKI_CHECK_EQ((void*)0, 0);
}

HINOKI_TEST(unequal_in_c) {
  HINOKI_CHECK_EQ(-1, ~0ULL);
  HINOKI_CHECK_EQ(~0U, -1);
  HINOKI_CHECK_EQ(1ULL << 63, -0x7fffffffffffffffLL - 1);
}
