#include <hinoki/pending.h>
#include <hinoki/test.h>

static int raising_line;
static int steps;

static int fail_if(bool failing) {
  raising_line = __LINE__ + 1;
  if (failing) HINOKI_RAISE(-5, "low", -1);
  return 1;
}

static void pass_on(bool failing) {
  HINOKI_TRY(fail_if(failing));
  ++steps;
}

static int pass_on_with_value(bool failing) {
  int value;
  HINOKI_TRY(value = fail_if(failing), -2);
  return value + 1;
}

HINOKI_TEST(the_slot_holds_kind_message_and_place) {
  HINOKI_CHECK(!hinoki_has_pending_error() && !hinoki_pending_error());
  HINOKI_CHECK_EQ(fail_if(true), -1);
  const struct HinokiError* error = hinoki_pending_error();
  HINOKI_REQUIRE(hinoki_has_pending_error() && error);
  HINOKI_CHECK_EQ(error->kind, -5);
  HINOKI_CHECK_STR(error->message, "low");
  HINOKI_CHECK_STR(error->file, __FILE__);
  HINOKI_CHECK_EQ(error->line, raising_line);
  HINOKI_CHECK(!error->cause.file);
  hinoki_clear_pending_error();
  HINOKI_CHECK(!hinoki_has_pending_error());
}

HINOKI_TEST(the_first_error_stays_as_the_cause) {
  fail_if(true);
  hinoki_raise_error(1, "middle", "a.c", 1);
  hinoki_raise_error(0, 0, 0, 0);
  const struct HinokiError* error = hinoki_pending_error();
  HINOKI_REQUIRE(error);
  HINOKI_CHECK_STR(error->message, "");
  HINOKI_CHECK_STR(error->cause.message, "low");
  HINOKI_CHECK_EQ(error->cause.kind, -5);
  HINOKI_CHECK_EQ(error->cause.line, raising_line);
  hinoki_clear_pending_error();
}

HINOKI_TEST(check_and_return) {
  steps = 0;
  pass_on(false);
  HINOKI_CHECK_EQ(pass_on_with_value(false), 2);
  pass_on(true);
  HINOKI_CHECK_EQ(steps, 1);
  hinoki_clear_pending_error();
  HINOKI_CHECK_EQ(pass_on_with_value(true), -2);
  hinoki_clear_pending_error();
}

HINOKI_TEST(a_preserving_mark_sets_the_error_aside) {
  HINOKI_ERROR_MARK();
  hinoki_raise_error(7, "kept", "a.c", 1);
  {
    HINOKI_PRESERVE_ERROR();
    HINOKI_ERROR_MARK();
    fail_if(true);
    HINOKI_CHECK(!hinoki_pending_error()->cause.file);
    hinoki_clear_pending_error();
  }
  HINOKI_CHECK(hinoki_has_pending_error() && hinoki_pending_error()->kind == 7);
  hinoki_clear_pending_error();
}
