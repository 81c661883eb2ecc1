#include "harness.h"

namespace {

ER sleep_job() { return slp_tsk(); }

int take_warnings() {
  SYSLOG record;
  int count = 0;
  while (vrea_log(&record) >= 0) ++count;
  return count;
}

}  // namespace

KERNEL_TEST(act_tsk_starts_a_task_and_queues_one_more_request) {
  assign(T1, [] { return sleep_job(); });
  OK(act_tsk(T1));
  OK(act_tsk(T1));
  EQ(act_tsk(T1), E_QOVR);
  EQ(task_state(T1).actcnt, 1);
  OK(wup_tsk(T1));
  OK(wup_tsk(T1));
  TRACE("11");
  EQ(task_state(T1).tskstat, TTS_DMT);
}

KERNEL_TEST(iact_tsk_switches_when_the_handler_returns) {
  assign(T1, [] {});
  in_handler([] {
    OK(iact_tsk(T1));
    OK(iact_tsk(T1));
    EQ(iact_tsk(T1), E_QOVR);
    mark('h');
  });
  TRACE("h11");
}

KERNEL_TEST(can_act_returns_and_clears_the_count) {
  EQ(can_act(T1), 0);
  OK(act_tsk(TSK_SELF));
  EQ(can_act(TSK_SELF), 1);
  EQ(can_act(TESTER), 0);
}

KERNEL_TEST(a_restarted_task_goes_last_in_its_priority) {
  OK(dis_dsp());
  start(T1, [] {
    mark('a');
    ext_tsk();
    mark('!');
  });
  start(T2, [] {});
  OK(act_tsk(T1));
  OK(ena_dsp());
  TRACE("a2a");
}

KERNEL_TEST(a_restart_resets_priority_wakeups_and_exceptions) {
  start(T1, 6, [] {
    ena_tex();
    return dly_tsk(1000);
  });
  OK(wup_tsk(T1));
  OK(ras_tex(T1, 1));
  OK(sus_tsk(T1));
  OK(act_tsk(T1));
  assign(T1, [] {
    EQ(priority_of(TSK_SELF), WORKER_PRIORITY);
    EQ(can_wup(TSK_SELF), 0);
    T_RTEX state{};
    OK(ref_tex(TSK_SELF, &state));
    EQ(state.texstat, TTEX_DIS);
    EQ(state.pndptn, 0);
  });
  OK(ter_tsk(T1));
  TRACE("1");
}

KERNEL_TEST(ending_lifts_a_cpu_lock_or_dis_dsp_with_a_warning) {
  OK(vmsk_log(LOG_MASK(LOG_WARNING), 0));
  start(T1, [] {});
  EQ(take_warnings(), 0);
  start(T1, [] { return loc_cpu(); });
  CHECK(!sns_dpn());
  EQ(take_warnings(), 1);
  start(T1, [] {
    dis_dsp();
    ext_tsk();
  });
  CHECK(!sns_dpn());
  EQ(take_warnings(), 1);
  start(T1, [] {
    dis_dsp();
    loc_cpu();
  });
  CHECK(!sns_dpn());
  CHECK(take_warnings() >= 1);
  OK(dly_tsk(1));
  OK(vmsk_log(0, LOG_UPTO(LOG_NOTICE)));
}

KERNEL_TEST(ending_releases_no_semaphore) {
  OK(sig_sem(SEM_FIFO));
  start(T1, [] { return wai_sem(SEM_FIFO); });
  EQ(pol_sem(SEM_FIFO), E_TMOUT);
}

KERNEL_TEST(ter_tsk_ends_a_task_in_any_state) {
  EQ(ter_tsk(TESTER), E_ILUSE);
  EQ(ter_tsk(T1), E_OBJ);
  start(T1, 9, [] {});
  start(T2, [] { return sleep_job(); });
  start(T3, [] { return sus_tsk(TSK_SELF); });
  start(T4, [] { return dly_tsk(3); });
  OK(sus_tsk(T4));
  for (ID task = T1; task <= T4; ++task) OK(ter_tsk(task));
  dly_tsk(5);
  for (ID task = T1; task <= T4; ++task) EQ(task_state(task).tskstat, TTS_DMT);
  TRACE("");
}

KERNEL_TEST(chg_pri_and_get_pri) {
  PRI priority = -7;
  EQ(chg_pri(T1, 3), E_OBJ);
  EQ(get_pri(T1, &priority), E_OBJ);
  EQ(priority, -7);
  OK(chg_pri(TSK_SELF, TMIN_TPRI));
  EQ(priority_of(TSK_SELF), 1);
  OK(chg_pri(TESTER, TMAX_TPRI));
  EQ(priority_of(TESTER), 16);
  OK(chg_pri(TSK_SELF, TPRI_INI));
  EQ(priority_of(TSK_SELF), TESTER_PRIORITY);
}

KERNEL_TEST(chg_pri_switches_at_once_and_goes_last_even_if_unchanged) {
  start(T1, 9, [] {});
  OK(chg_pri(T1, 7));
  TRACE("1");
  start(T1, 9, [] {});
  OK(chg_pri(TSK_SELF, 10));
  TRACE("1");
  start(T1, 10, [] {});
  TRACE("");
  OK(chg_pri(TSK_SELF, 10));
  TRACE("1");
}

KERNEL_TEST(each_priority_outranks_the_next) {
  for (PRI priority = TMIN_TPRI; priority < TMAX_TPRI; ++priority) {
    OK(dis_dsp());
    start(T1, priority + 1, [] {});
    start(T2, priority, [] {});
    OK(chg_pri(TSK_SELF, TMAX_TPRI));
    OK(ena_dsp());
    TRACE("21");
  }
}

KERNEL_TEST(a_preempted_task_keeps_its_place) {
  start(T1, TESTER_PRIORITY, [] {});
  start(T2, [] {});
  mark('t');
  spin_until(now() + 3);
  TRACE("2t");
}

KERNEL_TEST(rot_rdq_moves_the_first_task_last) {
  OK(rot_rdq(1));
  OK(rot_rdq(TPRI_SELF));
  for (ID task = T1; task <= T3; ++task) start(task, 9, [] {});
  OK(rot_rdq(9));
  OK(chg_pri(TSK_SELF, 10));
  TRACE("231");
  start(T1, 10, [] {});
  OK(rot_rdq(TPRI_SELF));
  TRACE("1");
  start(T1, 10, [] {});
  OK(in_handler([] { return irot_rdq(16); }));
  TRACE("");
  OK(in_handler([] { return irot_rdq(10); }));
  TRACE("1");
}

KERNEL_TEST(one_wakeup_is_queued) {
  EQ(wup_tsk(T1), E_OBJ);
  EQ(can_wup(T1), E_OBJ);
  EQ(tslp_tsk(TMO_POL), E_TMOUT);
  OK(wup_tsk(TSK_SELF));
  EQ(wup_tsk(TSK_SELF), E_QOVR);
  EQ(task_state(TSK_SELF).wupcnt, 1);
  OK(slp_tsk());
  OK(wup_tsk(TESTER));
  OK(tslp_tsk(TMO_POL));
  OK(wup_tsk(TESTER));
  EQ(can_wup(TSK_SELF), 1);
  EQ(can_wup(TSK_SELF), 0);
}

KERNEL_TEST(iwup_tsk_ends_a_sleep_or_is_queued) {
  start(T1, [] { return tslp_tsk(TMO_FEVR); });
  EQ(task_state(T1).tskwait, TTW_SLP);
  in_handler([] {
    EQ(iwup_tsk(T2), E_OBJ);
    OK(iwup_tsk(T1));
    OK(iwup_tsk(T1));
    EQ(iwup_tsk(T1), E_QOVR);
  });
  OK(result(T1));
}

KERNEL_TEST(a_wakeup_never_ends_a_delay_but_rel_wai_does) {
  start(T1, [] { return dly_tsk(1000); });
  OK(wup_tsk(T1));
  EQ(wup_tsk(T1), E_QOVR);
  EQ(task_state(T1).tskwait, TTW_DLY);
  OK(rel_wai(T1));
  EQ(result(T1), E_RLWAI);
}

KERNEL_TEST(rel_wai_needs_a_waiter_and_leaves_a_suspension) {
  EQ(rel_wai(T1), E_OBJ);
  EQ(rel_wai(TESTER), E_OBJ);
  EQ(in_handler([] { return irel_wai(TESTER); }), E_OBJ);
  start(T1, [] { return sleep_job(); });
  OK(sus_tsk(T1));
  OK(rel_wai(T1));
  EQ(rel_wai(T1), E_OBJ);
  EQ(task_state(T1).tskstat, TTS_SUS);
  OK(frsm_tsk(T1));
  EQ(result(T1), E_RLWAI);
}

KERNEL_TEST(suspension_does_not_nest) {
  EQ(sus_tsk(T1), E_OBJ);
  EQ(rsm_tsk(T1), E_OBJ);
  EQ(frsm_tsk(TESTER), E_OBJ);
  start(T1, [] { return sus_tsk(TSK_SELF); });
  EQ(sus_tsk(T1), E_QOVR);
  EQ(task_state(T1).suscnt, 1);
  OK(rsm_tsk(T1));
  OK(result(T1));
  start(T1, [] { return sleep_job(); });
  EQ(rsm_tsk(T1), E_OBJ);
  OK(sus_tsk(T1));
  EQ(sus_tsk(T1), E_QOVR);
  OK(rsm_tsk(T1));
  EQ(task_state(T1).tskstat, TTS_WAI);
}

KERNEL_TEST(a_resumed_task_goes_last) {
  start(T1, 9, [] {});
  start(T2, 9, [] {});
  OK(sus_tsk(T1));
  OK(rsm_tsk(T1));
  OK(chg_pri(TSK_SELF, 10));
  TRACE("21");
}

KERNEL_TEST(only_another_task_can_be_suspended_with_dispatch_disabled) {
  OK(dis_dsp());
  EQ(sus_tsk(TSK_SELF), E_CTX);
  EQ(sus_tsk(TESTER), E_CTX);
  start(T1, [] {});
  OK(sus_tsk(T1));
  OK(ena_dsp());
  TRACE("");
}

KERNEL_TEST(ref_tsk_and_ref_tst_give_each_state) {
  next_tick();
  start(T1, 9, [] {});
  start(T2, [] { return tslp_tsk(50); });
  const T_RTSK sleeper = task_state(T2);
  CHECK(sleeper.lefttmo >= 48 && sleeper.lefttmo <= 50);
  const T_RTSK self = task_state(TSK_SELF);
  EQ(self.tskstat, TTS_RUN);
  EQ(self.tskpri, TESTER_PRIORITY);
  EQ(self.tskbpri, TESTER_PRIORITY);
  EQ(self.actcnt + self.wupcnt + self.suscnt, 0);
  T_RTST brief{};
  OK(ref_tst(T1, &brief));
  EQ(brief.tskstat, TTS_RDY);
  OK(ref_tst(T2, &brief));
  EQ(brief.tskstat, TTS_WAI);
  EQ(brief.tskwait, TTW_SLP);
  OK(ref_tst(T3, &brief));
  EQ(brief.tskstat, TTS_DMT);
}

KERNEL_TEST(a_switch_keeps_the_global_base_register) {
#ifdef SH3
  static constexpr auto sleep_with = [](UW value) {
    UW found = 0;
    Asm("ldc %0, gbr" : : "r"(value));
    slp_tsk();
    Asm("stc gbr, %0" : "=r"(found));
    EQ(found, value);
  };
  start(T1, [] { sleep_with(0x1110); });
  start(T2, [] { sleep_with(0x2220); });
  OK(wup_tsk(T1));
  OK(wup_tsk(T2));
  TRACE("12");
#else
  HINOKI_SKIP("the CPU has none");
#endif
}
