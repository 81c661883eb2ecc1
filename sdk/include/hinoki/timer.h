// Cyclic handlers (CRE_CYC, CXX_CYC) and alarms (CRE_ALM, CXX_ALM).
#pragma once

#include <hinoki/result.h>
#include <hinoki/timeout.h>

namespace hinoki {

/// A handle of a cyclic handler. Its calls are for tasks.
class Cyclic : public detail::Handle {
 public:
  HINOKI_INLINE_ constexpr explicit Cyclic(ID cyclic) : Handle(cyclic) {}

  /// Runs the handler once in each period, counted from now or, with TA_PHS, in its old phase.
  HINOKI_INLINE_ Status start() const { return Status(sta_cyc(id())); }
  /// Stops it. One that is stopped already stays so.
  HINOKI_INLINE_ Status stop() const { return Status(stp_cyc(id())); }
  /// What ref_cyc tells: whether it runs, and the time left.
  HINOKI_INLINE_ Result<T_RCYC> state() const { return detail::state<T_RCYC, ref_cyc>(id()); }
};

/// A handle of an alarm handler. Its calls are for tasks.
class Alarm : public detail::Handle {
 public:
  HINOKI_INLINE_ constexpr explicit Alarm(ID alarm) : Handle(alarm) {}

  /// Runs the handler once, after `delay`. Starting again replaces the time.
  HINOKI_INLINE_ Status start(Timeout delay) const {
    return Status(sta_alm(id(), static_cast<RELTIM>(delay.tmo())));
  }
  /// Cancels it, if it has been started.
  HINOKI_INLINE_ Status stop() const { return Status(stp_alm(id())); }
  /// What ref_alm tells: whether it is started, and the time left.
  HINOKI_INLINE_ Result<T_RALM> state() const { return detail::state<T_RALM, ref_alm>(id()); }
};

}  // namespace hinoki
