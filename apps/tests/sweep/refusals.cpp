// A call that is refused must leave the mask and the context as it found them, wherever it is
// interrupted.
#include <hinoki/stop.h>

#include <initializer_list>

#include "race.h"

namespace {

// Stands for any result that a refused call does not store.
struct {
  template <class Result>
  operator Result*() const {
    return nullptr;
  }
} const out;

void expect(ER wanted, std::initializer_list<ER> results) {
  for (const ER result : results) {
    if (result != wanted) HINOKI_CHECK_EQ(result, wanted);
  }
}

void refuse_timed_calls(ER wanted, ID id, TMO time) {
  expect(wanted, {twai_sem(id, time), twai_flg(id, 1, TWF_ORW, out, time), tsnd_dtq(id, out, time),
                  trcv_dtq(id, out, time), trcv_mbx(id, out, time), tloc_mtx(id, time),
                  tsnd_mbf(id, "", 1, time), trcv_mbf(id, out, time), tget_mpf(id, out, time),
                  tget_mpl(id, 1, out, time)});
}

void refuse_task_calls(ER wanted, ID id) {
  expect(wanted,
         {ter_tsk(id), chg_pri(id, 1), get_pri(id, out), wup_tsk(id), can_wup(id), rel_wai(id),
          sus_tsk(id), rsm_tsk(id), frsm_tsk(id), ras_tex(id, 1), ref_tex(id, out)});
}

void refuse_calls(ER wanted) {
  constexpr ID id = 99;
  refuse_timed_calls(wanted, id, 1);
  refuse_task_calls(wanted, id);
  expect(wanted, {act_tsk(id), can_act(id), ref_tsk(id, out), ref_tst(id, out)});
  expect(wanted, {sig_sem(id), wai_sem(id), pol_sem(id), ref_sem(id, out)});
  expect(wanted, {set_flg(id, 1), clr_flg(id, 1), wai_flg(id, 1, TWF_ORW, out),
                  pol_flg(id, 1, TWF_ORW, out), ref_flg(id, out)});
  expect(wanted, {snd_dtq(id, out), psnd_dtq(id, out), fsnd_dtq(id, out), rcv_dtq(id, out),
                  prcv_dtq(id, out), ref_dtq(id, out)});
  expect(wanted, {snd_mbx(id, out), rcv_mbx(id, out), prcv_mbx(id, out), ref_mbx(id, out)});
  expect(wanted, {loc_mtx(id), ploc_mtx(id), unl_mtx(id), ref_mtx(id, out)});
  expect(wanted, {snd_mbf(id, "", 1), psnd_mbf(id, "", 1), rcv_mbf(id, out), prcv_mbf(id, out),
                  ref_mbf(id, out)});
  expect(wanted, {get_mpf(id, out), pget_mpf(id, out), rel_mpf(id, out), ref_mpf(id, out)});
  expect(wanted, {get_mpl(id, 1, out), pget_mpl(id, 1, out), rel_mpl(id, out), ref_mpl(id, out)});
  expect(wanted, {sta_cyc(id), stp_cyc(id), ref_cyc(id, out), sta_alm(id, 1), stp_alm(id),
                  ref_alm(id, out)});
}

void refuse_handler_calls(ER wanted) {
  constexpr ID id = 99;
  expect(wanted, {iact_tsk(id), iwup_tsk(id), irel_wai(id), iras_tex(id, 1), isig_sem(id),
                  iset_flg(id, 1), ipsnd_dtq(id, out), ifsnd_dtq(id, out)});
}

void refuse_in_a_task() {
  refuse_calls(E_ID);
  refuse_handler_calls(E_CTX);
  expect(E_CTX, {irot_rdq(1), iget_tid(out), iloc_cpu(), iunl_cpu(), isig_tim()});
  refuse_timed_calls(E_PAR, 1, -2);
  expect(E_PAR, {tslp_tsk(-2), dly_tsk(~0U), chg_pri(TESTER, 99), rot_rdq(99), ras_tex(TESTER, 0),
                 wai_flg(FLAG, 0, TWF_ORW, out), pol_flg(FLAG, 1, 9, out), psnd_mbf(BUFFER, "", 99),
                 rel_mpf(FIXED_POOL, out), rel_mpl(VARIABLE_POOL, out),
                 pget_mpl(VARIABLE_POOL, 0, out), sta_alm(ALARM, ~0U)});
#if HAS_MASK_LEVELS
  expect(E_PAR, {chg_ipm(99)});
#endif
  refuse_task_calls(E_OBJ, HELPER);
  expect(E_ID, {hinoki::request_stop(99)});
  expect(E_ILUSE, {unl_mtx(MUTEX)});
  HINOKI_CHECK(!sns_dpn() && !vsns_ini());
}

void refuse_in_a_handler() {
  refuse_calls(E_CTX);
  expect(E_CTX,
         {slp_tsk(), tslp_tsk(1), dly_tsk(1), dis_tex(), ena_tex(), set_tim(out), get_tim(out),
          rot_rdq(1), get_tid(out), loc_cpu(), unl_cpu(), dis_dsp(), ena_dsp(), ref_ver(out)});
#if HAS_MASK_LEVELS
  expect(E_CTX, {chg_ipm(0), get_ipm(out)});
#endif
  refuse_handler_calls(E_ID);
  expect(E_PAR, {irot_rdq(99), iras_tex(TESTER, 0)});
  expect(E_OBJ, {iwup_tsk(HELPER), irel_wai(HELPER), iras_tex(HELPER, 1)});
  HINOKI_CHECK(sns_ctx() && !sns_loc());
}

}  // namespace

HINOKI_TEST(calls_are_refused_in_a_task) { race(refuse_in_a_task, refuse_in_a_task); }

HINOKI_TEST(calls_are_refused_in_a_handler) {
  race_nested([] { in_handler(refuse_in_a_handler); }, [] { refuse_handler_calls(E_ID); });
}
