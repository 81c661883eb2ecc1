/* The uITRON 4.0 service calls, with their constants and packets. */
#pragma once

#include <itron.h>
#include <t_stddef.h>
#include <tool_defs.h>

/* The CPU port builds on the board's definitions. */
#include <sys_defs.h>

#include <cpu_defs.h>
#include <t_syslog.h>

#define TA_HLNG 0x0u
#define TA_ASM 0x1u
#define TA_TFIFO 0x0u
#define TA_TPRI 0x1u
#define TA_MFIFO 0x0u
#define TA_MPRI 0x2u
#define TA_ACT 0x2u
#define TA_WSGL 0x0u
#define TA_WMUL 0x2u
#define TA_CLR 0x4u
#define TA_INHERIT 0x2u
#define TA_CEILING 0x3u
#define TA_STA 0x2u
#define TA_PHS 0x4u

#define TWF_ANDW 0x0u
#define TWF_ORW 0x1u

#define TSK_SELF 0
#define TSK_NONE 0
#define TPRI_SELF 0
#define TPRI_INI 0

#define TTS_RUN 0x1u
#define TTS_RDY 0x2u
#define TTS_WAI 0x4u
#define TTS_SUS 0x8u
#define TTS_WAS 0xcu
#define TTS_DMT 0x10u

#define TTW_SLP 0x1u
#define TTW_DLY 0x2u
#define TTW_SEM 0x4u
#define TTW_FLG 0x8u
#define TTW_SDTQ 0x10u
#define TTW_RDTQ 0x20u
#define TTW_MBX 0x40u
#define TTW_MTX 0x80u
#define TTW_SMBF 0x100u
#define TTW_RMBF 0x200u
#define TTW_CAL 0x400u
#define TTW_ACP 0x800u
#define TTW_RDV 0x1000u
#define TTW_MPF 0x2000u
#define TTW_MPL 0x4000u

#define TTEX_ENA 0x0u
#define TTEX_DIS 0x1u
#define TCYC_STP 0x0u
#define TCYC_STA 0x1u
#define TALM_STP 0x0u
#define TALM_STA 0x1u

#define TMIN_TPRI 1
#define TMAX_TPRI 16
#define TMIN_MPRI 1
#define TMAX_MPRI 16
#define TMAX_ACTCNT 1
#define TMAX_WUPCNT 1
#define TMAX_SUSCNT 1
#define TBIT_TEXPTN 32
#define TBIT_FLGPTN 32

/* The values of the release whose applications we build, since some test them. */
#define TKERNEL_MAKER 0x0118u
#define TKERNEL_PRID 0x0001u
#define TKERNEL_SPVER 0x5402u
#define TKERNEL_PRVER 0x1041u

/* In a .cfg file these sizes are worked out in 64 bits, so that one that is too large is refused
 * and does not wrap. */
#ifdef HINOKI_CONFIGURING
#define HINOKI_SIZE(number) ((number) + 0u + 0ull)
#else
#define HINOKI_SIZE(number) (number)
#endif

#define TCOUNT_VP(size) ((HINOKI_SIZE(size) + sizeof(VP) - 1) / sizeof(VP))
#define TROUND_VP(size) (TCOUNT_VP(size) * sizeof(VP))

/* The bytes that hold `count` items. A message takes a 4-byte header, a variable block 8. */
#define TSZ_DTQ(count) (HINOKI_SIZE(count) * sizeof(VP_INT))
#define TSZ_MPRIHD(maxmpri) ((maxmpri) * sizeof(T_MSG*))
#define TSZ_MPF(count, size) (TROUND_VP(size) * HINOKI_SIZE(count))
#define TSZ_MBF(count, size) ((TROUND_VP(size) + 4) * HINOKI_SIZE(count))
#define TSZ_MPL(count, size) (((HINOKI_SIZE(size) + 7) / 8 * 8 + 8) * HINOKI_SIZE(count))

#if !defined(_MACRO_ONLY) && !defined(__ASSEMBLER__)
#ifdef __cplusplus
extern "C" {
#endif

typedef UINT TEXPTN;
typedef UINT FLGPTN;

typedef struct t_msg {
  struct t_msg* next;
} T_MSG;

typedef struct t_msg_pri {
  T_MSG msgque;
  PRI msgpri;
} T_MSG_PRI;

typedef struct t_rtsk {
  STAT tskstat;
  PRI tskpri;
  PRI tskbpri;
  STAT tskwait;
  ID wobjid;
  TMO lefttmo;
  UINT actcnt;
  UINT wupcnt;
  UINT suscnt;
} T_RTSK;

typedef struct t_rtst {
  STAT tskstat;
  STAT tskwait;
} T_RTST;

typedef struct t_rtex {
  STAT texstat;
  TEXPTN pndptn;
} T_RTEX;

typedef struct t_rsem {
  ID wtskid;
  UINT semcnt;
} T_RSEM;

typedef struct t_rflg {
  ID wtskid;
  FLGPTN flgptn;
} T_RFLG;

typedef struct t_rdtq {
  ID stskid;
  ID rtskid;
  UINT sdtqcnt;
} T_RDTQ;

typedef struct t_rmbx {
  ID wtskid;
  T_MSG* pk_msg;
} T_RMBX;

typedef struct t_rmtx {
  ID htskid;
  ID wtskid;
} T_RMTX;

typedef struct t_rmbf {
  ID stskid;
  ID rtskid;
  UINT smsgcnt;
  SIZE fmbfsz;
} T_RMBF;

typedef struct t_rmpf {
  ID wtskid;
  UINT fblkcnt;
} T_RMPF;

typedef struct t_rmpl {
  ID wtskid;
  SIZE fmplsz;
  UINT fblksz;
} T_RMPL;

typedef struct t_rcyc {
  STAT cycstat;
  RELTIM lefttim;
} T_RCYC;

typedef struct t_ralm {
  STAT almstat;
  RELTIM lefttim;
} T_RALM;

typedef struct t_rver {
  UH maker;
  UH prid;
  UH spver;
  UH prver;
  UH prno[4];
} T_RVER;

/* These rules hold for every call below. docs/kernel-api.md has examples.
 *
 * - A call that can wait needs a task with dispatch enabled, even when it need not wait. The others
 *   say whom they are for. In any other context, or with the CPU locked, the result is E_CTX.
 * - An ID that names no object gives E_ID, and a parameter that is out of range E_PAR.
 * - A timeout may also be TMO_POL or TMO_FEVR. A wait ends with E_TMOUT when its time is up, and
 *   with E_RLWAI after rel_wai.
 * - Outputs are stored only on success, as the call returns. Pointers are not checked. */

/* ---- Tasks */

/** Starts a dormant task, or queues one restart for when it ends; E_QOVR for a second. For tasks.
 * Takes TSK_SELF. */
ER act_tsk(ID tskid) HINOKI_NOEXCEPT;
/** act_tsk for handlers. */
ER iact_tsk(ID tskid) HINOKI_NOEXCEPT;
/** Returns the number of queued restarts, 0 or 1, and clears it. For tasks. Takes TSK_SELF. */
ER_UINT can_act(ID tskid) HINOKI_NOEXCEPT;
/** Ends the calling task and unlocks its mutexes, as returning from its function does. A CPU lock
 * or dis_dsp is lifted, with a logged warning. In a handler it stops with a report. */
void ext_tsk(void) HINOKI_NOEXCEPT;
/** Ends another task wherever it is, and unlocks its mutexes. For tasks. E_ILUSE for the caller,
 * E_OBJ for a dormant task. */
ER ter_tsk(ID tskid) HINOKI_NOEXCEPT;
/** Sets a task's base priority, to 1-16 or TPRI_INI, and puts it last among its equals. For tasks.
 * Takes TSK_SELF. E_OBJ if it is dormant; E_ILUSE above the ceiling of a mutex that it holds or
 * waits for. */
ER chg_pri(ID tskid, PRI tskpri) HINOKI_NOEXCEPT;
/** Gives a task's current priority, which a mutex may have raised. For tasks. Takes TSK_SELF. E_OBJ
 * if it is dormant. */
ER get_pri(ID tskid, PRI* p_tskpri) HINOKI_NOEXCEPT;
/** Gives a task's state, priorities, wait and queued requests. For tasks. Takes TSK_SELF. */
ER ref_tsk(ID tskid, T_RTSK* pk_rtsk) HINOKI_NOEXCEPT;
/** Gives only a task's state and the cause of its wait. For tasks. Takes TSK_SELF. */
ER ref_tst(ID tskid, T_RTST* pk_rtst) HINOKI_NOEXCEPT;

/* ---- Sleep, suspension and delay */

/** Waits for wup_tsk, unless a wake-up is queued already. */
ER slp_tsk(void) HINOKI_NOEXCEPT;
/** slp_tsk, for at most `tmout` ms. */
ER tslp_tsk(TMO tmout) HINOKI_NOEXCEPT;
/** Ends a task's sleep, or queues one wake-up for its next; E_QOVR for a second. For tasks. Takes
 * TSK_SELF. E_OBJ if the task is dormant. */
ER wup_tsk(ID tskid) HINOKI_NOEXCEPT;
/** wup_tsk for handlers. */
ER iwup_tsk(ID tskid) HINOKI_NOEXCEPT;
/** Returns the number of queued wake-ups, 0 or 1, and clears it. For tasks. Takes TSK_SELF. E_OBJ
 * if the task is dormant. */
ER_UINT can_wup(ID tskid) HINOKI_NOEXCEPT;
/** Ends a task's wait, of any kind, with E_RLWAI. For tasks. E_OBJ if it is not waiting. */
ER rel_wai(ID tskid) HINOKI_NOEXCEPT;
/** rel_wai for handlers. */
ER irel_wai(ID tskid) HINOKI_NOEXCEPT;
/** Keeps a task from running until rsm_tsk. If it is waiting, the wait goes on and may end. For
 * tasks. Takes TSK_SELF, unless dispatch is disabled. E_OBJ if the task is dormant, E_QOVR if it is
 * suspended already. */
ER sus_tsk(ID tskid) HINOKI_NOEXCEPT;
/** Ends a task's suspension. For tasks. E_OBJ if it is not suspended. */
ER rsm_tsk(ID tskid) HINOKI_NOEXCEPT;
/** The same as rsm_tsk, since suspensions do not nest. */
ER frsm_tsk(ID tskid) HINOKI_NOEXCEPT;
/** Waits at least `dlytim` ms, and returns E_OK; 0 waits for the next tick. wup_tsk does not end
 * it. E_PAR above 0x7fffffff. */
ER dly_tsk(RELTIM dlytim) HINOKI_NOEXCEPT;

/* ---- Task exceptions */

/** Adds bits to a task's pending exceptions. Its DEF_TEX routine runs when the task next runs with
 * exceptions enabled; no wait is ended. For tasks. Takes TSK_SELF. E_PAR for no bits; E_OBJ if the
 * task is dormant or has no routine. */
ER ras_tex(ID tskid, TEXPTN rasptn) HINOKI_NOEXCEPT;
/** ras_tex for handlers. */
ER iras_tex(ID tskid, TEXPTN rasptn) HINOKI_NOEXCEPT;
/** Holds back the calling task's exception routine. For tasks. E_OBJ if it has none. */
ER dis_tex(void) HINOKI_NOEXCEPT;
/** Lets the calling task's exception routine run, at once if bits are pending. A task starts with
 * it held back. For tasks. E_OBJ if it has none. */
ER ena_tex(void) HINOKI_NOEXCEPT;
/** TRUE if the running task's exception routine is held back, or no task is running. For any
 * context. */
BOOL sns_tex(void) HINOKI_NOEXCEPT;
/** Gives a task's pending bits, and whether its routine may run. For tasks. Takes TSK_SELF. E_OBJ
 * if the task is dormant or has no routine. */
ER ref_tex(ID tskid, T_RTEX* pk_rtex) HINOKI_NOEXCEPT;

/* ---- Semaphores */

/** Gives a unit to the first waiter, or adds it to the count; E_QOVR at the maximum. For tasks. */
ER sig_sem(ID semid) HINOKI_NOEXCEPT;
/** sig_sem for handlers. */
ER isig_sem(ID semid) HINOKI_NOEXCEPT;
/** Takes one unit, and waits for it if the count is 0. */
ER wai_sem(ID semid) HINOKI_NOEXCEPT;
/** wai_sem, but it returns E_TMOUT instead of waiting. For tasks. */
ER pol_sem(ID semid) HINOKI_NOEXCEPT;
/** wai_sem, but it waits for at most `tmout` ms. */
ER twai_sem(ID semid, TMO tmout) HINOKI_NOEXCEPT;
/** Gives the count and the first waiter. For tasks. */
ER ref_sem(ID semid, T_RSEM* pk_rsem) HINOKI_NOEXCEPT;

/* ---- Event flags */

/** Sets these bits, and ends each wait that the pattern then satisfies. For tasks. */
ER set_flg(ID flgid, FLGPTN setptn) HINOKI_NOEXCEPT;
/** set_flg for handlers. */
ER iset_flg(ID flgid, FLGPTN setptn) HINOKI_NOEXCEPT;
/** Keeps the bits of `clrptn` and clears the others. For tasks. */
ER clr_flg(ID flgid, FLGPTN clrptn) HINOKI_NOEXCEPT;
/** Waits until all (TWF_ANDW) or any (TWF_ORW) of the bits in `waiptn` are set, and gives the whole
 * pattern, which TA_CLR then clears. E_PAR for no bits; E_ILUSE if another task is waiting, unless
 * the flag has TA_WMUL. */
ER wai_flg(ID flgid, FLGPTN waiptn, MODE wfmode, FLGPTN* p_flgptn) HINOKI_NOEXCEPT;
/** wai_flg, but it returns E_TMOUT instead of waiting. For tasks. */
ER pol_flg(ID flgid, FLGPTN waiptn, MODE wfmode, FLGPTN* p_flgptn) HINOKI_NOEXCEPT;
/** wai_flg, but it waits for at most `tmout` ms. */
ER twai_flg(ID flgid, FLGPTN waiptn, MODE wfmode, FLGPTN* p_flgptn, TMO tmout) HINOKI_NOEXCEPT;
/** Gives the pattern and the first waiter. For tasks. */
ER ref_flg(ID flgid, T_RFLG* pk_rflg) HINOKI_NOEXCEPT;

/* ---- Data queues */

/** Gives a word to the first receiver or stores it, and waits if the queue is full. */
ER snd_dtq(ID dtqid, VP_INT data) HINOKI_NOEXCEPT;
/** snd_dtq, but it returns E_TMOUT instead of waiting. For tasks. */
ER psnd_dtq(ID dtqid, VP_INT data) HINOKI_NOEXCEPT;
/** psnd_dtq for handlers. */
ER ipsnd_dtq(ID dtqid, VP_INT data) HINOKI_NOEXCEPT;
/** snd_dtq, but it waits for at most `tmout` ms. */
ER tsnd_dtq(ID dtqid, VP_INT data, TMO tmout) HINOKI_NOEXCEPT;
/** Sends without waiting, by dropping the oldest word from a full queue. For tasks. E_ILUSE if the
 * capacity is 0. */
ER fsnd_dtq(ID dtqid, VP_INT data) HINOKI_NOEXCEPT;
/** fsnd_dtq for handlers. */
ER ifsnd_dtq(ID dtqid, VP_INT data) HINOKI_NOEXCEPT;
/** Takes the oldest word, and waits if there is none. */
ER rcv_dtq(ID dtqid, VP_INT* p_data) HINOKI_NOEXCEPT;
/** rcv_dtq, but it returns E_TMOUT instead of waiting. For tasks. */
ER prcv_dtq(ID dtqid, VP_INT* p_data) HINOKI_NOEXCEPT;
/** rcv_dtq, but it waits for at most `tmout` ms. */
ER trcv_dtq(ID dtqid, VP_INT* p_data, TMO tmout) HINOKI_NOEXCEPT;
/** Gives the number of words stored, and the first waiting sender and receiver. For tasks. */
ER ref_dtq(ID dtqid, T_RDTQ* pk_rdtq) HINOKI_NOEXCEPT;

/* ---- Mailboxes */

/** Passes a message by its address, and never waits. The kernel uses its header until it is
 * received. With TA_MPRI it must be a T_MSG_PRI whose msgpri is 1 to maxmpri, else E_PAR. For
 * tasks. */
ER snd_mbx(ID mbxid, T_MSG* pk_msg) HINOKI_NOEXCEPT;
/** Takes the first message, and waits if there is none. */
ER rcv_mbx(ID mbxid, T_MSG** ppk_msg) HINOKI_NOEXCEPT;
/** rcv_mbx, but it returns E_TMOUT instead of waiting. For tasks. */
ER prcv_mbx(ID mbxid, T_MSG** ppk_msg) HINOKI_NOEXCEPT;
/** rcv_mbx, but it waits for at most `tmout` ms. */
ER trcv_mbx(ID mbxid, T_MSG** ppk_msg, TMO tmout) HINOKI_NOEXCEPT;
/** Gives the first message and the first waiter. For tasks. */
ER ref_mbx(ID mbxid, T_RMBX* pk_rmbx) HINOKI_NOEXCEPT;

/* ---- Mutexes */

/** Locks the mutex, and waits if another task holds it. E_ILUSE if the caller holds it already, or
 * has a base priority above its ceiling. */
ER loc_mtx(ID mtxid) HINOKI_NOEXCEPT;
/** loc_mtx, but it returns E_TMOUT instead of waiting. For tasks. */
ER ploc_mtx(ID mtxid) HINOKI_NOEXCEPT;
/** loc_mtx, but it waits for at most `tmout` ms. */
ER tloc_mtx(ID mtxid, TMO tmout) HINOKI_NOEXCEPT;
/** Unlocks the mutex, or hands it to the first waiter. For tasks. E_ILUSE unless the caller holds
 * it. */
ER unl_mtx(ID mtxid) HINOKI_NOEXCEPT;
/** Gives the holder and the first waiter. For tasks. */
ER ref_mtx(ID mtxid, T_RMTX* pk_rmtx) HINOKI_NOEXCEPT;

/* ---- Message buffers */

/** Copies a message to the first receiver or into the buffer. Waits if it does not fit, or an
 * earlier sender is still waiting. E_PAR unless the size is 1 to maxmsz. */
ER snd_mbf(ID mbfid, const void* msg, UINT msgsz) HINOKI_NOEXCEPT;
/** snd_mbf, but it returns E_TMOUT instead of waiting. For tasks. */
ER psnd_mbf(ID mbfid, const void* msg, UINT msgsz) HINOKI_NOEXCEPT;
/** snd_mbf, but it waits for at most `tmout` ms. */
ER tsnd_mbf(ID mbfid, const void* msg, UINT msgsz, TMO tmout) HINOKI_NOEXCEPT;
/** Copies the oldest message to `msg`, which must have room for maxmsz bytes, and returns its size.
 * Waits if there is none. */
ER_UINT rcv_mbf(ID mbfid, VP msg) HINOKI_NOEXCEPT;
/** rcv_mbf, but it returns E_TMOUT instead of waiting. For tasks. */
ER_UINT prcv_mbf(ID mbfid, VP msg) HINOKI_NOEXCEPT;
/** rcv_mbf, but it waits for at most `tmout` ms. */
ER_UINT trcv_mbf(ID mbfid, VP msg, TMO tmout) HINOKI_NOEXCEPT;
/** Gives the number of messages, the free bytes, and the first waiting sender and receiver. For
 * tasks. */
ER ref_mbf(ID mbfid, T_RMBF* pk_rmbf) HINOKI_NOEXCEPT;

/* ---- Fixed-size pools */

/** Takes a block, and waits if none is free. It is aligned for a pointer, and not cleared. */
ER get_mpf(ID mpfid, VP* p_blk) HINOKI_NOEXCEPT;
/** get_mpf, but it returns E_TMOUT instead of waiting. For tasks. */
ER pget_mpf(ID mpfid, VP* p_blk) HINOKI_NOEXCEPT;
/** get_mpf, but it waits for at most `tmout` ms. */
ER tget_mpf(ID mpfid, VP* p_blk, TMO tmout) HINOKI_NOEXCEPT;
/** Returns a block to its pool, or to the first waiter. For tasks. E_PAR unless it is the start of
 * one of the pool's blocks; releasing one twice is not detected. */
ER rel_mpf(ID mpfid, VP blk) HINOKI_NOEXCEPT;
/** Gives the number of free blocks and the first waiter. For tasks. */
ER ref_mpf(ID mpfid, T_RMPF* pk_rmpf) HINOKI_NOEXCEPT;

/* ---- Variable-size pools */

/** Takes the first free block of `blksz` bytes, aligned to 8. Waits if there is none, or an earlier
 * task is still waiting. E_PAR for 0, or more than the empty pool holds. */
ER get_mpl(ID mplid, UINT blksz, VP* p_blk) HINOKI_NOEXCEPT;
/** get_mpl, but it returns E_TMOUT instead of waiting. For tasks. */
ER pget_mpl(ID mplid, UINT blksz, VP* p_blk) HINOKI_NOEXCEPT;
/** get_mpl, but it waits for at most `tmout` ms. */
ER tget_mpl(ID mplid, UINT blksz, VP* p_blk, TMO tmout) HINOKI_NOEXCEPT;
/** Returns a block to its pool, and serves the waiters that now fit. For tasks. E_PAR unless it is
 * a block in use. */
ER rel_mpl(ID mplid, VP blk) HINOKI_NOEXCEPT;
/** Gives the free bytes, the largest request that would fit, and the first waiter. For tasks. */
ER ref_mpl(ID mplid, T_RMPL* pk_rmpl) HINOKI_NOEXCEPT;

/* ---- Time */

/** Sets the system time, in ms. No timeout, cyclic handler or alarm is moved. For tasks. */
ER set_tim(const SYSTIM* p_systim) HINOKI_NOEXCEPT;
/** Gives the system time, in ms. It starts at 0 and wraps after 49 days. For tasks. */
ER get_tim(SYSTIM* p_systim) HINOKI_NOEXCEPT;
/** Counts one tick, and runs what is then due. For the tick's handler, which timer.cfg supplies. */
ER isig_tim(void) HINOKI_NOEXCEPT;
/** Starts a cyclic handler, or begins its period again. With TA_PHS it keeps the phase that it has
 * had since start-up. For tasks. */
ER sta_cyc(ID cycid) HINOKI_NOEXCEPT;
/** Stops a cyclic handler, if it is running. For tasks. */
ER stp_cyc(ID cycid) HINOKI_NOEXCEPT;
/** Gives whether a cyclic handler is running, and the time until it is due. For tasks. */
ER ref_cyc(ID cycid, T_RCYC* pk_rcyc) HINOKI_NOEXCEPT;
/** Runs an alarm's handler once, after at least `almtim` ms. It replaces an earlier time. For
 * tasks. E_PAR above 0x7fffffff. */
ER sta_alm(ID almid, RELTIM almtim) HINOKI_NOEXCEPT;
/** Cancels an alarm, if it is set. For tasks. */
ER stp_alm(ID almid) HINOKI_NOEXCEPT;
/** Gives whether an alarm is set, and the time until it is due. For tasks. */
ER ref_alm(ID almid, T_RALM* pk_ralm) HINOKI_NOEXCEPT;

/* ---- System state */

/** Moves the first ready task of a priority behind its equals. TPRI_SELF is the caller's base
 * priority. For tasks. */
ER rot_rdq(PRI tskpri) HINOKI_NOEXCEPT;
/** rot_rdq for handlers. It does not take TPRI_SELF. */
ER irot_rdq(PRI tskpri) HINOKI_NOEXCEPT;
/** Gives the calling task's ID. For tasks. */
ER get_tid(ID* p_tskid) HINOKI_NOEXCEPT;
/** Gives the ID of the task that was interrupted, or TSK_NONE if the CPU was idle. For handlers. */
ER iget_tid(ID* p_tskid) HINOKI_NOEXCEPT;
/** Masks the kernel's interrupts until unl_cpu. Most calls return E_CTX meanwhile. It does not
 * nest. For tasks, even with the CPU locked. */
ER loc_cpu(void) HINOKI_NOEXCEPT;
/** loc_cpu for handlers. */
ER iloc_cpu(void) HINOKI_NOEXCEPT;
/** Ends the CPU lock, if there is one. For tasks. */
ER unl_cpu(void) HINOKI_NOEXCEPT;
/** unl_cpu for handlers. */
ER iunl_cpu(void) HINOKI_NOEXCEPT;
/** Keeps other tasks from running until ena_dsp, but not handlers. The caller cannot wait
 * meanwhile. It does not nest. For tasks. */
ER dis_dsp(void) HINOKI_NOEXCEPT;
/** Ends dis_dsp, and makes any switch that it put off. For tasks. */
ER ena_dsp(void) HINOKI_NOEXCEPT;
/** TRUE outside a task: in a handler, and during start-up and shutdown. For any context. */
BOOL sns_ctx(void) HINOKI_NOEXCEPT;
/** TRUE while the CPU is locked. For any context. */
BOOL sns_loc(void) HINOKI_NOEXCEPT;
/** TRUE while dispatch is disabled. For any context. */
BOOL sns_dsp(void) HINOKI_NOEXCEPT;
/** TRUE if any of the three above is, so that the caller cannot wait. For any context. */
BOOL sns_dpn(void) HINOKI_NOEXCEPT;
/** TRUE before the first task runs, and once shutdown has begun. For any context. */
BOOL vsns_ini(void) HINOKI_NOEXCEPT;
/** Gives the kernel's TKERNEL_ numbers. For tasks. */
ER ref_ver(T_RVER* pk_rver) HINOKI_NOEXCEPT;

/* ---- In a CPU exception handler: the state at the fault */

/** What sns_ctx would have given at the fault. */
BOOL vxsns_ctx(VP p_excinf) HINOKI_NOEXCEPT;
/** What sns_loc would have given at the fault. */
BOOL vxsns_loc(VP p_excinf) HINOKI_NOEXCEPT;
/** What sns_dsp would have given at the fault. */
BOOL vxsns_dsp(VP p_excinf) HINOKI_NOEXCEPT;
/** What sns_dpn would have given at the fault. */
BOOL vxsns_dpn(VP p_excinf) HINOKI_NOEXCEPT;
/** What sns_tex would have given at the fault. */
BOOL vxsns_tex(VP p_excinf) HINOKI_NOEXCEPT;

/* With the trace setting, an app's calls go through the recorder. */
#ifdef HINOKI_TRACE_CALLS
#include <hinoki/traced_calls.h>
HINOKI_TRACED_CALLS(HINOKI_REDIRECT_CALL)
#endif

#ifdef __cplusplus
}
#endif
#endif
