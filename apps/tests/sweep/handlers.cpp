// The tick's handler, and the calls that handlers make, against an interrupt of higher priority.
#include <hinoki/stop.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <semaphore>

#include "race.h"

namespace {

std::atomic<int> runs;

void post_to_each_object() {
  HINOKI_CHECK_EQ(isig_sem(SEMAPHORE), E_OK);
  HINOKI_CHECK_EQ(iset_flg(FLAG, 1U << runs++), E_OK);
  const ER sent = ipsnd_dtq(QUEUE, nullptr);
  HINOKI_CHECK(sent == E_OK || sent == E_TMOUT);
  HINOKI_CHECK_EQ(ifsnd_dtq(QUEUE, &runs), E_OK);
}

}  // namespace

// The region holds the idle loop too.
HINOKI_TEST(a_nested_interrupt_loses_no_wake_up) {
  start_helper([] { HINOKI_CHECK_EQ(wai_sem(SEMAPHORE), E_OK); });
  sta_cyc(CYCLIC);
  race_nested([] { dly_tsk(1); }, [] { HINOKI_CHECK_EQ(isig_sem(SEMAPHORE), E_OK); });
  HINOKI_CHECK(is_dormant(HELPER));
}

// The second wake-up comes at each step of the switch to HELPER, and of the way back.
HINOKI_TEST(a_task_keeps_its_registers_when_its_preemption_is_interrupted) {
  static constexpr Job wake = [] { HINOKI_CHECK_EQ(iwup_tsk(HELPER), E_OK); };
  start_helper([] {
    for (; runs < 2; ++runs) slp_tsk();
  });
  soon_in_handler(wake);
  race_nested(
      [] {
        unsigned a = 0, b = 0, c = 0, d = 0, e = 0, f = 0;  // NOLINT(*-isolate-declaration)
        for (; runs == 0; a += 1, b += 2, c += 3, d += 4, e += 5, f += 6) {
          asm volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f));
        }
        HINOKI_CHECK(b == 2 * a && c == 3 * a && d == 4 * a && e == 5 * a && f == 6 * a);
      },
      wake);
  dly_tsk(0);
  HINOKI_CHECK(runs == 2 && is_dormant(HELPER));
}

HINOKI_TEST(two_handlers_post_to_the_same_objects) {
  race_nested([] { in_handler(post_to_each_object); }, post_to_each_object);
  T_RSEM semaphore;
  T_RFLG flag;
  VP_INT item = nullptr;
  HINOKI_CHECK(ref_sem(SEMAPHORE, &semaphore) == E_OK && semaphore.semcnt == 2);
  HINOKI_CHECK(ref_flg(FLAG, &flag) == E_OK && flag.flgptn == 3);
  HINOKI_CHECK(prcv_dtq(QUEUE, &item) == E_OK && item == &runs);
}

HINOKI_TEST(two_handlers_steer_the_same_task) {
  static std::atomic<int> activations;
  static std::atomic<int> wake_ups;
  static int woken;
  constexpr Job sleep_once = [] {
    ++runs;
    if (tslp_tsk(1) == E_OK) ++woken;
  };
  static constexpr Job steer = [] {
    if (iact_tsk(HELPER) == E_OK) ++activations;
    if (iwup_tsk(HELPER) == E_OK) ++wake_ups;
    irel_wai(HELPER);
    irot_rdq(TESTER_PRIORITY);
    ID task = 0;
    HINOKI_CHECK(iloc_cpu() == E_OK && sns_loc() && iunl_cpu() == E_OK && iget_tid(&task) == E_OK);
  };
  start_helper(sleep_once);
  race_nested([] { in_handler(steer); }, steer);
  while (!is_dormant(HELPER)) dly_tsk(0);
  HINOKI_CHECK(runs == activations + 1 && woken <= wake_ups);
}

HINOKI_TEST(two_handlers_raise_exceptions) {
  on_exception([] { ++runs; });
  dis_tex();
  race_nested([] { in_handler([] { iras_tex(TESTER, 1); }); }, [] { iras_tex(TESTER, 2); });
  T_RTEX state;
  HINOKI_CHECK(ref_tex(TSK_SELF, &state) == E_OK && state.pndptn == 3);
  HINOKI_CHECK(ena_tex() == E_OK && runs == 1);
}

HINOKI_TEST(two_handlers_use_the_runtime) {
  static std::counting_semaphore<2> tokens(0);
  static constexpr Job use = [] {
    thread_local volatile int shared = 7;
    HINOKI_CHECK_EQ(shared, 7);
    errno = 0;
    HINOKI_CHECK_EQ(std::fputs("", stdout), 0);
    tokens.release();
  };
  start_helper([] {
    tokens.acquire();
    tokens.acquire();
  });
  race_nested([] { in_handler(use); }, use);
  HINOKI_CHECK(is_dormant(HELPER));
}

HINOKI_TEST(two_handlers_ask_a_task_to_stop) {
  static constexpr Job request = [] { hinoki::request_stop(HELPER); };
  start_helper([] {
    while (!hinoki::stop_requested()) slp_tsk();
    HINOKI_CHECK_EQ(slp_tsk(), E_RLWAI);
  });
  race_nested(
      [] {
        in_handler(request);
        dly_tsk(0);
      },
      request);
  dly_tsk(0);
  HINOKI_CHECK(is_dormant(HELPER));
}
