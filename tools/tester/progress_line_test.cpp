#include "tester/progress_line.h"

#include <gtest/gtest.h>

namespace hinoki::tester {
namespace {

using namespace std::chrono_literals;

TEST(Progress, EstimatesTheRestFromThePaceSoFar) {
  EXPECT_EQ(describe_progress(120, 480, "points", 10s), "120 of 480 points (25%), about 30 s left");
  EXPECT_EQ(describe_progress(1, 200, "points", 3s), "1 of 200 points (0%), about 10 min left");
  EXPECT_EQ(describe_progress(7, 7, "points", 3s), "7 of 7 points (100%), about 0 s left");
}

}  // namespace
}  // namespace hinoki::tester
