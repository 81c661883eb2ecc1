/* The same cases run on the boards and, through z80/, on an 8-bit CPU. */
#include <hinoki/co.h>
#include <hinoki/test.h>
#include <stdbool.h>

static int entries;

static int three_steps(int* state) {
  ++entries;
  CoStart(state);
  CoSusp(1);
  CoSusp(2);
  CoFinish();
  return 3;
}

HINOKI_TEST(three_steps_start_over) {
  int state = 0;
  entries = 0;
  for (int call = 0; call < 7; ++call) {
    HINOKI_CHECK_EQ(three_steps(&state), call % 3 + 1);
    HINOKI_CHECK_EQ(state == 0, call % 3 == 2);
  }
  HINOKI_CHECK_EQ(entries, 7);
}

HINOKI_TEST(zeroing_aborts_a_run) {
  int state = 0;
  HINOKI_CHECK_EQ(three_steps(&state), 1);
  HINOKI_CHECK_EQ(three_steps(&state), 2);
  state = 0;
  HINOKI_CHECK_EQ(three_steps(&state), 1);
}

static int level;

static void pulse(void) {
  static int state;
  CoStart(state);
  level = 1;
  CoSusp();
  level = 2;
  CoFinish();
  level += 10;
}

HINOKI_TEST(state_may_be_an_int_and_finish_falls_through) {
  pulse();
  HINOKI_CHECK_EQ(level, 1);
  pulse();
  HINOKI_CHECK_EQ(level, 12);
  pulse();
  HINOKI_CHECK_EQ(level, 1);
  pulse();
}

struct Counter {
  int state;
  int value;
  int limit;
};

static bool count(struct Counter* counter) {
  CoStart(&counter->state);
  for (counter->value = 1; counter->value < counter->limit; ++counter->value) CoSusp(false);
  CoFinish();
  return true;
}

HINOKI_TEST(two_instances_of_one_function) {
  struct Counter two = {0, 0, 2};
  struct Counter three = {0, 0, 3};
  HINOKI_CHECK(!count(&three));
  HINOKI_CHECK(!count(&two));
  HINOKI_CHECK(!count(&three));
  HINOKI_CHECK(count(&two));
  HINOKI_CHECK(count(&three));
  HINOKI_CHECK_EQ(two.value, 2);
  HINOKI_CHECK_EQ(three.value, 3);
}

struct Parent {
  int state;
  struct Counter child;
};

static bool count_twice(struct Parent* parent) {
  CoStart(parent->state);
  parent->child.limit = 3;
  CoCall(parent->child.state, count(&parent->child), false);
  parent->child.limit = 2;
  CoCall(parent->child.state, count(&parent->child), false);
  CoFinish();
  return true;
}

HINOKI_TEST(parent_polls_child) {
  struct Parent parent = {0, {0, 0, 0}};
  int calls = 1;
  while (!count_twice(&parent)) ++calls;
  HINOKI_CHECK_EQ(calls, 4);
  HINOKI_CHECK_EQ(parent.child.value, 2);
}

HINOKI_TEST(restarting_the_parent_restarts_the_child) {
  struct Parent parent = {0, {0, 0, 0}};
  count_twice(&parent);
  count_twice(&parent);
  HINOKI_CHECK_EQ(parent.child.value, 2);
  parent.state = 0;
  count_twice(&parent);
  HINOKI_CHECK_EQ(parent.child.value, 1);
}

#define SUSPEND_TWICE \
  CoSusp(1);          \
  CoSusp(2)

static int on_one_line(int** states) {
  CoStart(*states++);
  SUSPEND_TWICE;
  CoFinish();
  return **states;
}

HINOKI_TEST(points_may_share_a_line_and_the_state_is_evaluated_once) {
  int state = 0;
  int next = 3;
  int* states[2];
  states[0] = &state;
  states[1] = &next;
  HINOKI_CHECK_EQ(on_one_line(states), 1);
  HINOKI_CHECK_EQ(on_one_line(states), 2);
  HINOKI_CHECK_EQ(on_one_line(states), 3);
}
