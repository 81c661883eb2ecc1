// Counting semaphores (CRE_SEM).
#pragma once

#include <hinoki/result.h>
#include <hinoki/timeout.h>

namespace hinoki {

/// A handle of a counting semaphore. Its calls are for tasks, unless their name says otherwise.
class Semaphore : public detail::Handle {
 public:
  HINOKI_INLINE_ constexpr explicit Semaphore(ID semaphore) : Handle(semaphore) {}

  /// Takes one resource. Waits up to `limit`, and then gives E_TMOUT.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Status acquire(Limit limit = {}) const {
    return Status(detail::wait<wai_sem, twai_sem>(limit, id()));
  }
  /// Takes one resource, or gives E_TMOUT at once.
  HINOKI_INLINE_ Status try_acquire() const { return Status(pol_sem(id())); }
  /// Hands a resource to the first waiter, or adds it to the count. E_QOVR at the maximum.
  HINOKI_INLINE_ Status release() const { return Status(sig_sem(id())); }
  /// The same, for a handler.
  HINOKI_INLINE_ Status release_from_handler() const { return Status(isig_sem(id())); }
  /// What ref_sem tells: the count and the first waiter.
  HINOKI_INLINE_ Result<T_RSEM> state() const { return detail::state<T_RSEM, ref_sem>(id()); }
};

}  // namespace hinoki
