#include "app.h"

namespace {

// Each instance is a static of its own, whose constructor runs `building`.
Job building;

struct Built {
  Built() {
    events.add('(');
    building();
    events.add(')');
  }
};

template <int Number>
void use_static() {
  static const Built built;
  events.add('u');
}

void sleep() { slp_tsk(); }
void nothing() {}

}  // namespace

HINOKI_TEST(a_second_task_waits_for_a_constructor_that_blocks) {
  building = sleep;
  start(FIRST, use_static<1>);
  start(SECOND, use_static<1>);
  HINOKI_CHECK_EQ(rel_wai(SECOND), E_OK);
  HINOKI_CHECK_STR(events.take(), "(");
  wup_tsk(FIRST);
  HINOKI_CHECK_STR(events.take(), ")uu");
}

HINOKI_TEST(the_constructing_task_inherits_a_waiters_priority) {
  building = sleep;
  start(FIRST, use_static<2>);
  chg_pri(FIRST, 12);
  start(SECOND, use_static<2>);
  HINOKI_CHECK_EQ(priority_of(FIRST), 6);
  ter_tsk(SECOND);
  HINOKI_CHECK_EQ(priority_of(FIRST), 12);
  start(SECOND, use_static<2>);
  wup_tsk(FIRST);
  HINOKI_CHECK_EQ(priority_of(FIRST), 12);
  await_end(FIRST);
  HINOKI_CHECK_STR(events.take(), "()uu");
}

HINOKI_TEST(a_throw_lets_the_waiter_retry) {
  building = [] {
    slp_tsk();
    building = nothing;
    throw 1;
  };
  start(FIRST, [] { HINOKI_CHECK_THROWS(int, use_static<3>()); });
  start(SECOND, use_static<3>);
  wup_tsk(FIRST);
  HINOKI_CHECK_STR(events.take(), "(()u");
}

HINOKI_TEST(termination_lets_the_waiter_retry) {
  building = sleep;
  start(FIRST, use_static<4>);
  start(SECOND, use_static<4>);
  building = nothing;
  ter_tsk(FIRST);
  start(FIRST, use_static<4>);
  HINOKI_CHECK_STR(events.take(), "(()uu");
}

HINOKI_TEST(the_same_task_retries_after_its_restart) {
  building = [] { ext_tsk(); };
  start(FIRST, use_static<5>);
  building = sleep;
  start(FIRST, use_static<5>);
  building = nothing;
  act_tsk(FIRST);
  ter_tsk(FIRST);
  HINOKI_CHECK_STR(events.take(), "((()u");
}

HINOKI_TEST(unrelated_statics_do_not_block_each_other) {
  building = sleep;
  start(FIRST, use_static<6>);
  building = nothing;
  start(SECOND, use_static<7>);
  HINOKI_CHECK_STR(events.take(), "(()u");
  wup_tsk(FIRST);
  events.take();
}

HINOKI_TEST(a_waiter_for_an_inner_static_goes_on_before_the_outer_is_built) {
  building = [] {
    building = sleep;
    use_static<9>();
    slp_tsk();
  };
  start(FIRST, use_static<8>);
  start(SECOND, use_static<9>);
  wup_tsk(FIRST);
  HINOKI_CHECK(is_dormant(SECOND));
  wup_tsk(FIRST);
  HINOKI_CHECK_STR(events.take(), "(()uu)u");
}

HINOKI_TEST(a_routine_waits_until_the_static_is_built) {
  building = sleep;
  routine_job = use_static<10>;
  start(FIRST, [] {
    ena_tex();
    use_static<10>();
  });
  ras_tex(FIRST, 1);
  wup_tsk(FIRST);
  HINOKI_CHECK_STR(events.take(), "()uu");
}
