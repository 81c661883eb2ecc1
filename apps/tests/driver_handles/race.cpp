#include "race.h"

#include <hinoki/test.h>
#include <kernel.h>

#include "kernel_id.h"

namespace {

Job helpers_job;
Job rivals_job;
volatile bool rival_is_armed;

}  // namespace

void run_helper() { helpers_job(); }
void run_rival() { rivals_job(); }

void start_rival_if_due() {
  if (!rival_is_armed || !hinoki_sweep_due()) return;
  rival_is_armed = false;
  iact_tsk(RIVAL);
}

bool is_dormant(ID task) {
  T_RTST state;
  return ref_tst(task, &state) == E_OK && state.tskstat == TTS_DMT;
}

void start_helper(Job job) {
  helpers_job = job;
  act_tsk(HELPER);
}

void race(Job job, Job rival) {
  rivals_job = rival;
  sta_cyc(STARTER);
  dly_tsk(1);
  HINOKI_SWEEP_BEGIN();
  rival_is_armed = true;
  start_helper(job);
  HINOKI_SWEEP_END();
  while (rival_is_armed || !is_dormant(HELPER) || !is_dormant(RIVAL)) dly_tsk(0);
  stp_cyc(STARTER);
}
