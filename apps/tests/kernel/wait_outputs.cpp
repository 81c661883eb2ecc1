// A call stores its output as it returns, not when its wait ends: until then, the variable may be
// in use by another task.
#include "task_exceptions.h"

namespace {

FLGPTN pattern;
VP_INT word;
T_MSG* message;
VP block;
T_MSG letter;

// Serves T1 while it cannot run. Its output must not change until it does.
template <class Output>
void check_stored_on_return(Output& output, const Job& wait, const Job& serve, Output expected) {
  start(T1, wait);
  output = {};
  OK(sus_tsk(T1));
  OK(serve());
  CHECK(output == Output{});
  OK(rsm_tsk(T1));
  OK(result(T1));
  CHECK(output == expected);
}

}  // namespace

KERNEL_TEST(an_output_is_stored_when_the_waiter_runs_again) {
  static TMO limit;
  for (int round = 0; round < 2; ++round) {
    limit = round == 0 ? TMO_FEVR : 1000;
    check_stored_on_return<FLGPTN>(
        pattern, [] { return twai_flg(FLG_CLEAR, 1, TWF_ORW, &pattern, limit); },
        [] { return set_flg(FLG_CLEAR, 5); }, 5);
    check_stored_on_return(
        word, [] { return trcv_dtq(DTQ_FIFO, &word, limit); },
        [] { return snd_dtq(DTQ_FIFO, item(7)); }, item(7));
    check_stored_on_return(
        message, [] { return trcv_mbx(MBX_FIFO, &message, limit); },
        [] { return snd_mbx(MBX_FIFO, &letter); }, &letter);

    VP only = nullptr;
    OK(pget_mpf(MPF_PRI, &only));
    check_stored_on_return(
        block, [] { return tget_mpf(MPF_PRI, &block, limit); },
        [only] { return rel_mpf(MPF_PRI, only); }, only);
    OK(rel_mpf(MPF_PRI, only));
    OK(pget_mpl(MPL_PRI, 32, &only));
    check_stored_on_return(
        block, [] { return tget_mpl(MPL_PRI, 32, &block, limit); },
        [only] { return rel_mpl(MPL_PRI, only); }, only);
    OK(rel_mpl(MPL_PRI, only));
  }
}

KERNEL_TEST(a_failed_wait_stores_nothing) {
  word = item(3);
  EQ(trcv_dtq(DTQ_FIFO, &word, 1), E_TMOUT);
  EQ(word, 3);
}

KERNEL_TEST(a_receiver_stores_its_item_after_the_sender_that_it_released_has_run) {
  start(T1, [] {
    snd_dtq(DTQ_DIRECT, item(4));
    word = item(5);
  });
  OK(rcv_dtq(DTQ_DIRECT, &word));
  EQ(word, 4);
}

KERNEL_TEST(a_routine_that_waits_leaves_the_outcome_of_the_wait_before_it) {
  on_exception([] { EQ(tsnd_dtq(DTQ_DIRECT, item(9), 1), E_TMOUT); });
  start(T1, [] {
    ena_tex();
    return rcv_dtq(DTQ_FIFO, &word);
  });
  OK(ras_tex(T1, 1));
  OK(snd_dtq(DTQ_FIFO, item(8)));
  dly_tsk(3);
  TRACE("x1");
  OK(result(T1));
  EQ(word, 8);
}
