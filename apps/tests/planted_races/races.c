// Bugs for the sweep to find. Each case passes when it is left alone, and the `guarded` ones
// always.
#include <hinoki/board.h>
#include <hinoki/test.h>
#include <malloc.h>
#include <stdlib.h>

#include "app.h"
#include "kernel_id.h"

static void (*rival_job)(void);

void rival(VP_INT unused) {
  (void)unused;
  rival_job();
  sig_sem(RIVAL_DONE);
}

void start_rival(VP_INT unused) {
  (void)unused;
  iact_tsk(RIVAL);
}

// The next tick starts a task of higher priority on the same job.
static void run_twice(void (*job)(void)) {
  rival_job = job;
  dly_tsk(0);
  sta_alm(START_RIVAL, 0);
  HINOKI_SWEEP_BEGIN();
  job();
  HINOKI_SWEEP_END();
  wai_sem(RIVAL_DONE);
}

static int count;

static void increment(void) {
  ++count;  // the unguarded increment
}

static void increment_locked(void) {
  loc_cpu();
  ++count;
  unl_cpu();
}

HINOKI_TEST(unguarded_increment) {
  run_twice(increment);
  HINOKI_CHECK_EQ(count, 2);
}

HINOKI_TEST(guarded_increment) {
  run_twice(increment_locked);
  HINOKI_CHECK_EQ(count, 2);
}

static volatile int has_data;
static volatile int is_sleeping;

void data_arrives(VP_INT unused) {
  (void)unused;
  has_data = 1;
  if (is_sleeping) iwup_tsk(TESTER);
}

HINOKI_TEST(lost_wake_up) {
  dly_tsk(0);
  sta_alm(DATA_ARRIVES, 0);
  HINOKI_SWEEP_BEGIN();
  if (!has_data) {  // the window opens
    is_sleeping = 1;
    slp_tsk();
  }
  HINOKI_SWEEP_END();
}

HINOKI_TEST(guarded_wake_up) {
  dly_tsk(0);
  sta_alm(DATA_ARRIVES, 0);
  HINOKI_SWEEP_BEGIN();
  is_sleeping = 1;
  if (!has_data) slp_tsk();
  HINOKI_SWEEP_END();
}

// These replace the runtime's lock.
void __malloc_lock(struct _reent* state) { (void)state; }
void __malloc_unlock(struct _reent* state) { (void)state; }

static void* volatile blocks[2];

static void allocate(void) {
  ID self = 0;
  get_tid(&self);
  blocks[self == RIVAL] = malloc(24);
}

HINOKI_TEST(removed_heap_lock) {
  blocks[0] = malloc(200);
  free(blocks[0]);
  run_twice(allocate);
  HINOKI_CHECK(blocks[0] != blocks[1]);
}

static volatile int interrupts;

void spare_timer(void) {
  hinoki_spare_timer_acknowledge();
  ++interrupts;
  ++count;
}

HINOKI_TEST(unguarded_against_a_chosen_interrupt) {
  HINOKI_REQUIRE(hinoki_spare_timer_start(20000, 1));
  HINOKI_SWEEP_BEGIN_WITH(INHNO_SPARE_TIMER);
  increment();
  HINOKI_SWEEP_END();
  hinoki_spare_timer_stop();
  HINOKI_CHECK_EQ(count, interrupts + 1);
}

static void check_count(void) { HINOKI_CHECK_EQ(count, 2); }

HINOKI_TEST(checked_at_exit) {
  atexit(check_count);
  run_twice(increment);
}

static void leave_with_count(void) { _Exit(2 - count); }

HINOKI_TEST(wrong_exit_status) {
  atexit(leave_with_count);
  run_twice(increment);
}

HINOKI_TEST(skipped_by_the_race) {
  run_twice(increment);
  if (count != 2) HINOKI_SKIP("lost one");
}

// The tick does arrive, in both regions.
HINOKI_TEST(interrupt_never_enabled) {
  HINOKI_SWEEP_BEGIN();
  increment();
  HINOKI_SWEEP_END();
  HINOKI_SWEEP_BEGIN_WITH(INHNO_SPARE_TIMER);
  increment();
  HINOKI_SWEEP_END();
  dly_tsk(2);
}

HINOKI_TEST(unended_region) { HINOKI_SWEEP_BEGIN(); }
