// Tasks (CRE_TSK, CXX_TSK).
#pragma once

#include <hinoki/result.h>
#include <hinoki/timeout.h>

namespace hinoki {

/// A handle of a task. Its calls are for tasks, unless their name says otherwise.
class Task : public detail::Handle {
 public:
  HINOKI_INLINE_ constexpr explicit Task(ID task) : Handle(task) {}

  /// Starts a dormant task. For any other, one request is remembered; a second gives E_QOVR.
  HINOKI_INLINE_ Status activate() const { return Status(act_tsk(id())); }
  /// The same, for a handler.
  HINOKI_INLINE_ Status activate_from_handler() const { return Status(iact_tsk(id())); }
  /// Ends another task at once, and destroys nothing on its stack. E_OBJ if it is dormant.
  HINOKI_INLINE_ Status terminate() const { return Status(ter_tsk(id())); }
  /// Ends the task's waits; the first that it checks unwinds it. See <hinoki/stop.h>.
  HINOKI_INLINE_ Status request_stop() const { return Status(hinoki::request_stop(id())); }

  /// Ends this_task::wait_for_wake, or else is remembered for the next one.
  HINOKI_INLINE_ Status wake() const { return Status(wup_tsk(id())); }
  /// The same, for a handler.
  HINOKI_INLINE_ Status wake_from_handler() const { return Status(iwup_tsk(id())); }
  /// Ends any wait with E_RLWAI. E_OBJ if the task is not waiting.
  HINOKI_INLINE_ Status release_wait() const { return Status(rel_wai(id())); }
  /// The same, for a handler.
  HINOKI_INLINE_ Status release_wait_from_handler() const { return Status(irel_wai(id())); }

  /// Keeps the task off the CPU until resume(). It does not nest: a second call gives E_QOVR.
  HINOKI_INLINE_ Status suspend() const { return Status(sus_tsk(id())); }
  /// Undoes suspend(). E_OBJ if the task is not suspended.
  HINOKI_INLINE_ Status resume() const { return Status(rsm_tsk(id())); }

  /// Requests the task's exception routine.
  HINOKI_INLINE_ Status raise(TEXPTN pattern) const { return Status(ras_tex(id(), pattern)); }
  /// The same, for a handler.
  HINOKI_INLINE_ Status raise_from_handler(TEXPTN pattern) const {
    return Status(iras_tex(id(), pattern));
  }

  /// Sets the base priority, from 1 (highest) to 16; TPRI_INI means that of the .cfg.
  HINOKI_INLINE_ Status set_priority(PRI priority) const { return Status(chg_pri(id(), priority)); }
  /// The current priority, which a mutex may have raised. E_OBJ if the task is dormant.
  HINOKI_INLINE_ Result<PRI> priority() const {
    PRI current;
    return detail::result(get_pri(id(), &current), current);
  }
  /// What ref_tsk tells: the state, the priorities and the cause of a wait.
  HINOKI_INLINE_ Result<T_RTSK> state() const { return detail::state<T_RTSK, ref_tsk>(id()); }

  HINOKI_INLINE_ friend constexpr bool operator==(Task a, Task b) { return a.id() == b.id(); }
};

namespace this_task {

/// The calling task. E_CTX in a handler.
HINOKI_INLINE_ inline Result<Task> get() {
  ID id;
  const ER code = get_tid(&id);
  return code < 0 ? Result<Task>(code) : Result<Task>(code, Task(id));
}

/// Waits at least this long. Only release_wait or a stop request ends it sooner.
HINOKI_INLINE_ inline Status sleep_for(Timeout time) {
  if (time.tmo() != TMO_FEVR) return Status(dly_tsk(static_cast<RELTIM>(time.tmo())));
  for (;;) {
    if (const ER code = dly_tsk(INT_MAX); code != E_OK) return Status(code);
  }
}

/// Waits up to `limit` for Task::wake, and then gives E_TMOUT.
template <WaitLimit Limit = Forever>
HINOKI_INLINE_ inline Status wait_for_wake(Limit limit = {}) {
  return Status(detail::wait<slp_tsk, tslp_tsk>(limit));
}

/// Lets the other ready tasks of this priority run.
HINOKI_INLINE_ inline Status yield() { return Status(rot_rdq(TPRI_SELF)); }

}  // namespace this_task
}  // namespace hinoki
