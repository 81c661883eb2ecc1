// Kernel mutexes (CRE_MTX), which unlike std::mutex can have a priority ceiling.
#pragma once

#include <hinoki/result.h>
#include <hinoki/timeout.h>

namespace hinoki {

/// A handle of a kernel mutex, for tasks. It also suits std::scoped_lock and std::unique_lock.
class Mutex : public detail::Handle {
 public:
  HINOKI_INLINE_ constexpr explicit Mutex(ID mutex) : Handle(mutex) {}

  /// Locks. Waits up to `limit`, and then gives E_TMOUT. E_ILUSE if the caller holds it already, or
  /// its base priority is above the ceiling.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Status acquire(Limit limit = {}) const {
    return Status(detail::wait<loc_mtx, tloc_mtx>(limit, id()));
  }
  /// Locks, or gives E_TMOUT at once.
  HINOKI_INLINE_ Status try_acquire() const { return Status(ploc_mtx(id())); }
  /// Unlocks, and hands it to the first waiter. E_ILUSE unless the caller holds it.
  HINOKI_INLINE_ Status release() const { return Status(unl_mtx(id())); }
  /// What ref_mtx tells: the holder and the first waiter.
  HINOKI_INLINE_ Result<T_RMTX> state() const { return detail::state<T_RMTX, ref_mtx>(id()); }

  /// acquire(), whose failure goes to check(), since the standard guards look at no result.
  HINOKI_INLINE_ void lock() const { acquire().check(); }
  /// False if another task holds it. Any other failure goes to check().
  [[nodiscard]] HINOKI_INLINE_ bool try_lock() const { return locked(try_acquire()); }
  /// False if the time runs out. Any other failure goes to check().
  [[nodiscard]] HINOKI_INLINE_ bool try_lock_for(Timeout timeout) const {
    return locked(acquire(timeout));
  }
  /// release(), whose failure stops the program with a report.
  HINOKI_INLINE_ void unlock() const noexcept {
    if (const Status status = release(); !status) hinoki_report_error_code(status.code());
  }

 private:
  HINOKI_INLINE_ static bool locked(Status status) {
    if (status.timed_out()) return false;
    status.check();
    return true;
  }
};

}  // namespace hinoki
