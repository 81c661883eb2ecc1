#include "race.h"

#include <hinoki/board.h>

namespace {

Job rival_job;
Job helper_job;
Job exception_job;
Job handler_job;
volatile Job tick_action;
volatile Job nested_action;

void sweep_with(Job job, Job action) {
  HINOKI_SWEEP_BEGIN();
  tick_action = action;
  job();
  HINOKI_SWEEP_END();
}

}  // namespace

void watch_for_interrupt(VP_INT /*unused*/) {
  const Job action = tick_action;
  if (action == nullptr || hinoki_sweep_due() == 0) return;
  tick_action = nullptr;
  action();
}

void spare_timer() {
  hinoki_spare_timer_acknowledge();
  const Job action = nested_action;
  if (action == nullptr || hinoki_sweep_due() == 0) return;
  hinoki_spare_timer_stop();
  nested_action = nullptr;
  action();
}

void run_in_handler(VP_INT /*unused*/) { handler_job(); }

void rival_main(VP_INT /*unused*/) {
  rival_job();
  sig_sem(RIVAL_DONE);
}

void helper_main(VP_INT /*unused*/) { helper_job(); }

void exception_routine(TEXPTN /*pattern*/, VP_INT /*unused*/) { exception_job(); }

void race(Job job, Job rival) {
  rival_job = rival;
  sweep_with(job, [] { iact_tsk(RIVAL); });
  wai_sem(RIVAL_DONE);
}

void race_handler(Job job, Job action) {
  sweep_with(job, action);
  while (tick_action != nullptr) dly_tsk(0);
}

void race_nested(Job job, Job action) {
  HINOKI_REQUIRE(hinoki_spare_timer_start(3000, HINOKI_INTERRUPT_PRIORITIES));
  HINOKI_SWEEP_BEGIN_WITH(INHNO_SPARE_TIMER);
  nested_action = action;
  job();
  HINOKI_SWEEP_END();
  while (nested_action != nullptr) dly_tsk(0);
}

void in_handler(Job job) {
  handler_job = job;
  sta_alm(RUN_IN_HANDLER, 0);
  for (T_RALM alarm; ref_alm(RUN_IN_HANDLER, &alarm) == E_OK && alarm.almstat == TALM_STA;) {
    dly_tsk(0);
  }
}

void soon_in_handler(Job job) {
  dly_tsk(0);
  handler_job = job;
  sta_alm(RUN_IN_HANDLER, 0);
  for (SYSUTIM now = 0; vxget_tim(&now) == E_OK && now % 1000 < 850;) {
  }
}

void start_helper(Job job) {
  helper_job = job;
  act_tsk(HELPER);
}

void on_exception(Job job) {
  exception_job = job;
  ena_tex();
}

void race_without_leak(Job job, Job rival) {
  job();
  const size_t used = hinoki_heap_usage().used;
  race(job, rival);
  HINOKI_CHECK_EQ(hinoki_heap_usage().used, used);
}
