#include "harness.h"

namespace {

UINT count_of(ID semaphore) {
  T_RSEM state{};
  OK(ref_sem(semaphore, &state));
  return state.semcnt;
}

}  // namespace

KERNEL_TEST(a_semaphore_counts_from_its_initial_value_to_its_maximum) {
  EQ(count_of(SEM_PRESET), 2);
  OK(sig_sem(SEM_PRESET));
  EQ(sig_sem(SEM_PRESET), E_QOVR);
  OK(wai_sem(SEM_PRESET));
  OK(pol_sem(SEM_PRESET));
  OK(twai_sem(SEM_PRESET, TMO_POL));
  EQ(pol_sem(SEM_PRESET), E_TMOUT);
  EQ(count_of(SEM_PRESET), 0);
}

KERNEL_TEST(sig_sem_hands_over_even_to_a_waiter_that_cannot_run_yet) {
  start(T1, [] { return wai_sem(SEM_FIFO); });
  OK(chg_pri(T1, 9));
  OK(sig_sem(SEM_FIFO));
  EQ(pol_sem(SEM_FIFO), E_TMOUT);
  EQ(task_state(T1).tskstat, TTS_RDY);
}

KERNEL_TEST(isig_sem_takes_effect_at_once) {
  start(T1, [] { return wai_sem(SEM_PRI); });
  in_handler([] {
    OK(isig_sem(SEM_PRI));
    OK(isig_sem(SEM_PRI));
    EQ(isig_sem(SEM_PRI), E_QOVR);
    mark('h');
  });
  TRACE("h1");
  EQ(count_of(SEM_PRI), 1);
}

KERNEL_TEST(a_semaphore_counts_as_before_once_its_waiters_have_gone) {
  EQ(twai_sem(SEM_FIFO, 1), E_TMOUT);
  EQ(count_of(SEM_FIFO), 0);
  EQ(pol_sem(SEM_FIFO), E_TMOUT);
  OK(sig_sem(SEM_FIFO));
  OK(sig_sem(SEM_FIFO));
  EQ(sig_sem(SEM_FIFO), E_QOVR);
  EQ(count_of(SEM_FIFO), 2);
}

KERNEL_TEST(a_semaphore_may_have_the_largest_maximum) {
  start(T1, [] { return wai_sem(SEM_BOUNDLESS); });
  EQ(count_of(SEM_BOUNDLESS), 0);
  EQ(pol_sem(SEM_BOUNDLESS), E_TMOUT);
  OK(sig_sem(SEM_BOUNDLESS));
  OK(result(T1));
  EQ(count_of(SEM_BOUNDLESS), 0);

  EQ(count_of(SEM_BRIMFUL), 0xffffffff);
  EQ(sig_sem(SEM_BRIMFUL), E_QOVR);
  OK(wai_sem(SEM_BRIMFUL));
  EQ(count_of(SEM_BRIMFUL), 0xfffffffe);
}
