#include <hinoki/co.h>
#include <hinoki/test.h>

namespace {

struct Stepper {
  int state = 0;

  int by_reference() {
    CoStart(state);
    CoSusp(1);
    CoFinish();
    return 2;
  }
  int by_pointer() {
    CoStart(&state);
    CoSusp(3);
    CoFinish();
    return 4;
  }
};

}  // namespace

HINOKI_TEST(member_functions_can_be_coroutines) {
  Stepper stepper;
  HINOKI_CHECK_EQ(stepper.by_reference(), 1);
  HINOKI_CHECK_EQ(stepper.by_reference(), 2);
  HINOKI_CHECK_EQ(stepper.by_pointer(), 3);
  HINOKI_CHECK_EQ(stepper.by_pointer(), 4);
}
