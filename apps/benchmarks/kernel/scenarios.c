/* The scenarios of docs/performance.md. */
#include "scenarios.h"

#include "../common/counter.h"
#include "kernel_id.h"

/* With -DRUNTIME_IDS, every call reads its ID from memory. */
#ifdef RUNTIME_IDS
static volatile ID identity[] = {0, 1, 2};
#define OBJECT(id) (identity[id])
#else
#define OBJECT(id) (id)
#endif

#define DEFINE_PARTNER(name, ...)                    \
  __attribute__((noinline)) static void name(void) { \
    for (;;) {                                       \
      __VA_ARGS__;                                   \
      NOTE_PARTNER_ROUND();                          \
    }                                                \
  }

static void (*volatile partner)(void);
static unsigned sent[4], received[4];

void partner_task(VP_INT unused) { partner(); }

void event_handler(void) {
  CLEAR_EVENT();
  CALL(isig_sem(OBJECT(SEMAPHORE)));
}

void tick_handler(void) {
  CLEAR_TICK();
  CALL(isig_tim());
  NOTE_PARTNER_ROUND();
}

/* clang-format off */
DEFINE_PARTNER(take, CALL(wai_sem(OBJECT(SEMAPHORE))))
DEFINE_PARTNER(take_in_time, CALL(twai_sem(OBJECT(SEMAPHORE), 100)))
DEFINE_PARTNER(rotate, CALL(rot_rdq(OBJECT(TPRI_SELF))))
DEFINE_PARTNER(receive, VP_INT item; CALL(rcv_dtq(OBJECT(QUEUE), &item)))
DEFINE_PARTNER(await_flag, FLGPTN seen; CALL(wai_flg(OBJECT(FLAG), 1, TWF_ORW, &seen)))
DEFINE_PARTNER(await_wakeup, CALL(slp_tsk()))
DEFINE_PARTNER(contend, CALL(slp_tsk()); CALL(loc_mtx(OBJECT(MUTEX))); CALL(unl_mtx(OBJECT(MUTEX))))
DEFINE_PARTNER(await_tick, CALL(dly_tsk(0)))
DEFINE_PARTNER(stay_away, CALL(dly_tsk(1000000)))

DEFINE_LOOP(s1, CALL(sig_sem(OBJECT(SEMAPHORE))); CALL(wai_sem(OBJECT(SEMAPHORE))))
DEFINE_LOOP(s2, CALL(sig_sem(OBJECT(SEMAPHORE))))
DEFINE_LOOP(s3, CALL(rot_rdq(OBJECT(TPRI_SELF))))
DEFINE_LOOP(s4, VP_INT item;
                CALL(snd_dtq(OBJECT(QUEUE), (VP_INT)left));
                CALL(rcv_dtq(OBJECT(QUEUE), &item)))
DEFINE_LOOP(s5, CALL(snd_dtq(OBJECT(QUEUE), (VP_INT)left)))
DEFINE_LOOP(s6, RAISE_EVENT())
DEFINE_LOOP(s7, VP block = NULL;
                CALL(get_mpf(OBJECT(POOL), &block));
                CALL(rel_mpf(OBJECT(POOL), block)))
DEFINE_LOOP(s8, CALL(loc_mtx(OBJECT(MUTEX))); CALL(unl_mtx(OBJECT(MUTEX))))
DEFINE_LOOP(tick, RAISE_TICK())
DEFINE_LOOP(t2, CALL(set_flg(OBJECT(FLAG), 1)))
DEFINE_LOOP(t3, CALL(wup_tsk(OBJECT(HIGH))))
DEFINE_LOOP(t4, CALL(loc_mtx(OBJECT(MUTEX))); CALL(wup_tsk(OBJECT(HIGH))); CALL(unl_mtx(OBJECT(MUTEX))))
DEFINE_LOOP(t5, CALL(snd_mbf(OBJECT(BUFFER), sent, sizeof sent));
                CALL(rcv_mbf(OBJECT(BUFFER), received) - (ER)sizeof sent))
/* clang-format on */

static void measure_beside(ID task, void (*job)(void), const char* name, void (*loop)(void),
                           unsigned partners) {
  partner = job;
  CALL(act_tsk(task));
  measure(name, loop, partners);
  CALL(ter_tsk(task));
}

void low_task(VP_INT unused) {
  PREPARE_TRIGGERS();
  measure("empty", empty_loop, 0);
  /* First, so that the others are counted in a program whose timeouts have expired. */
  measure_beside(HIGH, await_tick, "T6", tick, 2);
  measure("S1", s1, 0);
  measure_beside(HIGH, take, "S2", s2, 1);
  measure_beside(EQUAL, rotate, "S3", s3, 1);
  measure("S4", s4, 0);
  measure_beside(HIGH, receive, "S5", s5, 1);
  measure_beside(HIGH, take, "S6", s6, 1);
  measure("S7", s7, 0);
  measure("S8", s8, 0);
  measure_beside(HIGH, stay_away, "S9", tick, 1);
  measure_beside(HIGH, take_in_time, "T1", s2, 1);
  measure_beside(HIGH, await_flag, "T2", t2, 1);
  measure_beside(HIGH, await_wakeup, "T3", t3, 1);
  measure_beside(HIGH, contend, "T4", t4, 1);
  measure("T5", t5, 0);
  kernel_exit();
}
