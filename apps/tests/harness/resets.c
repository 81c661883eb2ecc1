#include <hinoki/board.h>
#include <hinoki/test.h>

HINOKI_TEST(reset_that_is_expected_twice) {
  if (hinoki_test_resets() == 2) return;
  HINOKI_EXPECT_RESET();
  hinoki_board_reset();
}

HINOKI_TEST(reset_after_a_failed_check) {
  if (hinoki_test_resets() == 1) return;
  HINOKI_EXPECT_RESET();
  HINOKI_FAIL("before the reset");
  hinoki_board_reset();
}

HINOKI_TEST(reset_that_never_comes) { HINOKI_EXPECT_RESET(); }

HINOKI_TEST(reset_once_more_than_expected) {
  if (hinoki_test_resets() == 0) HINOKI_EXPECT_RESET();
  hinoki_board_reset();
}

HINOKI_TEST(reset_by_surprise) { hinoki_board_reset(); }
