// The kernel's other calls, against a task or handler that uses the same objects.
#include <hinoki/task_usage.h>

#include <initializer_list>
#include <thread>

#include "race.h"

namespace {

volatile int events;
volatile int runs;
int runs_under_mutex;
int runs_under_ceiling;

void pass_tokens() {
  VP_INT word = nullptr;
  VP block = nullptr;
  FLGPTN pattern = 0;
  HINOKI_CHECK_EQ(sig_sem(SEMAPHORE), E_OK);
  HINOKI_CHECK_EQ(wai_sem(SEMAPHORE), E_OK);
  HINOKI_CHECK_EQ(get_mpf(FIXED_POOL, &block), E_OK);
  HINOKI_CHECK_EQ(set_flg(FLAG, 1), E_OK);
  HINOKI_CHECK_EQ(wai_flg(FLAG, 1, TWF_ORW, &pattern), E_OK);
  HINOKI_CHECK_EQ(clr_flg(FLAG, 0), E_OK);
  HINOKI_CHECK_EQ(rel_mpf(FIXED_POOL, block), E_OK);
  HINOKI_CHECK_EQ(snd_dtq(QUEUE, &word), E_OK);
  HINOKI_CHECK_EQ(rcv_dtq(QUEUE, &word), E_OK);
  HINOKI_CHECK(fsnd_dtq(QUEUE, &word) == E_OK && prcv_dtq(QUEUE, &word) == E_OK);
}

void pass_messages() {
  static T_MSG_PRI messages[2] = {{{}, 1}, {{}, 3}};
  const ID self = own_task();
  T_MSG* received = nullptr;
  HINOKI_CHECK_EQ(snd_mbx(MAILBOX, &messages[self == RIVAL ? 0 : 1].msgque), E_OK);
  HINOKI_CHECK_EQ(rcv_mbx(MAILBOX, &received), E_OK);
  HINOKI_CHECK_EQ(received, &messages[self == RIVAL ? 0 : 1].msgque);
  char text[8] = "";
  HINOKI_CHECK_EQ(snd_mbf(BUFFER, "message", 8), E_OK);
  HINOKI_CHECK_EQ(rcv_mbf(BUFFER, text), 8);
  HINOKI_CHECK_STR(text, "message");
  VP block = nullptr;
  HINOKI_CHECK_EQ(get_mpl(VARIABLE_POOL, 16, &block), E_OK);
  HINOKI_CHECK_EQ(rel_mpl(VARIABLE_POOL, block), E_OK);
}

void count_under_each_lock() {
  for (const ID mutex : {MUTEX, CEILING_MUTEX}) {
    HINOKI_CHECK_EQ(loc_mtx(mutex), E_OK);
    ++(mutex == MUTEX ? runs_under_mutex : runs_under_ceiling);
    HINOKI_CHECK_EQ(unl_mtx(mutex), E_OK);
  }
  dis_dsp();
  runs = runs + 1;
  ena_dsp();
  loc_cpu();
  events = events + 1;
  unl_cpu();
}

template <class State>
void check_reference(ER (*refer)(ID, State*) noexcept, ID id) {
  State state;
  HINOKI_CHECK_EQ(refer(id, &state), E_OK);
}

}  // namespace

void count_event(VP_INT /*unused*/) { events = events + 1; }

HINOKI_TEST(two_tasks_share_each_kind_of_object) {
  race(pass_tokens, pass_tokens);
  race(pass_messages, pass_messages);
  HINOKI_CHECK_EQ(pol_sem(SEMAPHORE), E_TMOUT);
}

HINOKI_TEST(polls_find_nothing_that_another_task_has_taken) {
  race(
      [] {
        VP_INT word = nullptr;
        T_MSG* message = nullptr;
        FLGPTN pattern = 0;
        char text[8];
        HINOKI_CHECK(pol_sem(SEMAPHORE) == E_TMOUT && prcv_dtq(QUEUE, &word) == E_TMOUT);
        HINOKI_CHECK(prcv_mbx(MAILBOX, &message) == E_TMOUT && prcv_mbf(BUFFER, text) == E_TMOUT);
        HINOKI_CHECK(pol_flg(FLAG, 1, TWF_ORW, &pattern) == E_TMOUT);
        HINOKI_CHECK(pget_mpf(FIXED_POOL, &word) == E_OK && rel_mpf(FIXED_POOL, word) == E_OK);
        HINOKI_CHECK(ploc_mtx(MUTEX) == E_OK && unl_mtx(MUTEX) == E_OK);
        HINOKI_CHECK(psnd_dtq(QUEUE, word) == E_OK && prcv_dtq(QUEUE, &word) == E_OK);
      },
      pass_messages);
}

HINOKI_TEST(each_lock_excludes) {
  race(count_under_each_lock, count_under_each_lock);
  HINOKI_CHECK(runs_under_mutex == 2 && runs_under_ceiling == 2 && runs == 2 && events == 2);
}

HINOKI_TEST(states_can_be_read_while_they_change) {
  start_helper([] { slp_tsk(); });
  race(
      [] {
        check_reference(ref_tsk, RIVAL);
        check_reference(ref_tsk, TSK_SELF);
        T_RVER version;
        HINOKI_CHECK(ref_ver(&version) == E_OK);
#if HAS_MASK_LEVELS
        IPM level = 0;
        HINOKI_CHECK(get_ipm(&level) == E_OK && chg_ipm(level) == E_OK);
#endif
        check_reference(ref_tsk, HELPER);
        PRI priority = 0;
        HINOKI_CHECK(get_pri(TESTER, &priority) == E_OK && priority == TESTER_PRIORITY);
        check_reference(ref_tex, TESTER);
        check_reference(ref_sem, SEMAPHORE);
        check_reference(ref_flg, FLAG);
        check_reference(ref_dtq, QUEUE);
        check_reference(ref_mbx, MAILBOX);
        check_reference(ref_mtx, MUTEX);
        check_reference(ref_mbf, BUFFER);
        check_reference(ref_mpf, FIXED_POOL);
        check_reference(ref_mpl, VARIABLE_POOL);
        check_reference(ref_cyc, WATCHER);
        check_reference(ref_alm, ALARM);
        HINOKI_CHECK(!is_dormant(HELPER));
        HINOKI_CHECK(!sns_ctx() && !sns_loc() && !sns_dsp() && !sns_dpn() && sns_tex());
      },
      pass_tokens);
}

HINOKI_TEST(a_task_is_steered_while_a_handler_wakes_it) {
  start_helper([] {
    HINOKI_CHECK_EQ(slp_tsk(), E_OK);
    runs = runs + 1;
  });
  race_handler(
      [] {
        // HELPER may end before any of these, which then refuse.
        sus_tsk(HELPER);
        chg_pri(HELPER, TESTER_PRIORITY);
        rsm_tsk(HELPER);
        rot_rdq(TPRI_SELF);
        rot_rdq(TESTER_PRIORITY);
        chg_pri(HELPER, TPRI_INI);
        HINOKI_CHECK_EQ(can_act(HELPER), 0);
        HINOKI_CHECK_EQ(can_wup(TSK_SELF), 0);
      },
      [] { HINOKI_CHECK_EQ(iwup_tsk(HELPER), E_OK); });
  HINOKI_CHECK_EQ(runs, 1);
}

HINOKI_TEST(a_stopped_time_event_stays_quiet) {
  static int seen;
  race_handler(
      [] {
        sta_alm(ALARM, 0);
        sta_cyc(CYCLIC);
        stp_alm(ALARM);
        stp_cyc(CYCLIC);
        seen = events;
      },
      [] {});
  dly_tsk(2);
  HINOKI_CHECK_EQ(events, seen);
}

HINOKI_TEST(system_time_never_goes_back) {
  race_handler(
      [] {
        const SYSTIM set = 0xffff;
        SYSTIM now = 0;
        set_tim(&set);
        get_tim(&now);
        HINOKI_CHECK(now - set <= 2);
        SYSUTIM times[2];
        for (SYSUTIM& time : times) vxget_tim(&time);
        HINOKI_CHECK(times[1] - times[0] < 3000);
      },
      [] {});
}

HINOKI_TEST(an_exception_routine_runs_once) {
  on_exception([] { runs = runs + 1; });
  race_handler(
      [] {
        dis_tex();
        ras_tex(TSK_SELF, 1);
        ena_tex();
      },
      [] { isig_sem(SEMAPHORE); });
  HINOKI_CHECK_EQ(runs, 1);
}

// The second message begins at the ring's end, and goes on at its start.
HINOKI_TEST(a_message_wraps_round_its_ring) {
  race(
      [] {
        char text[8] = "";
        HINOKI_CHECK(psnd_mbf(BUFFER, "ab", 3) == E_OK && prcv_mbf(BUFFER, text) == 3);
        HINOKI_CHECK(psnd_mbf(BUFFER, "message", 8) == E_OK && prcv_mbf(BUFFER, text) == 8);
        HINOKI_CHECK_STR(text, "message");
      },
      pass_tokens);
}

HINOKI_TEST(a_waiting_senders_message_is_taken_once) {
  constexpr Job take = [] {
    char text[8] = "";
    if (prcv_mbf(HANDOVER, text) == E_TMOUT) return;
    HINOKI_CHECK_STR(text, "message");
    runs = runs + 1;
  };
  start_helper([] { HINOKI_CHECK_EQ(snd_mbf(HANDOVER, "message", 8), E_OK); });
  race(take, take);
  HINOKI_CHECK(runs == 1 && is_dormant(HELPER));
}

HINOKI_TEST(each_of_two_waiters_gets_its_own_bit_of_a_flag) {
  static FLGPTN seen[2];
  start_helper([] { wai_flg(FLAG, 1, TWF_ORW, &seen[0]); });
  std::thread second([] { wai_flg(FLAG, 2, TWF_ORW, &seen[1]); });
  race_handler([] { set_flg(FLAG, 2); }, [] { iset_flg(FLAG, 1); });
  second.join();
  HINOKI_CHECK(seen[0] == 1 && seen[1] == 2);
}

HINOKI_TEST(a_stack_is_measured_while_its_task_runs) {
  race(
      [] {
        HinokiTaskUsage usage{};
        HINOKI_CHECK(hinoki_task_usage(99, &usage) == E_ID);
        HINOKI_CHECK(hinoki_task_usage(RIVAL, &usage) == E_OK);
        HINOKI_CHECK_STR(usage.name, "RIVAL");
        HINOKI_CHECK(usage.stack_size >= TASK_STACK && usage.stack_used < TASK_STACK / 2);
      },
      pass_tokens);
}
