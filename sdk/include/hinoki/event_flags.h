// Event flags (CRE_FLG).
#pragma once

#include <hinoki/result.h>
#include <hinoki/timeout.h>

namespace hinoki {

/// A handle of an event flag. A wait yields the whole pattern as it stood when the wait ended.
/// Without TA_WMUL, a second waiter gets E_ILUSE.
class EventFlags : public detail::Handle {
 public:
  HINOKI_INLINE_ constexpr explicit EventFlags(ID flags) : Handle(flags) {}

  /// Sets these bits, and wakes the tasks whose wait they end.
  HINOKI_INLINE_ Status set(FLGPTN bits) const { return Status(set_flg(id(), bits)); }
  /// The same, for a handler.
  HINOKI_INLINE_ Status set_from_handler(FLGPTN bits) const { return Status(iset_flg(id(), bits)); }
  /// Takes the bits to clear, where clr_flg takes those to keep.
  HINOKI_INLINE_ Status clear(FLGPTN bits) const { return Status(clr_flg(id(), ~bits)); }

  /// Waits up to `limit` for any of `bits`, and then gives E_TMOUT.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Result<FLGPTN> wait_any(FLGPTN bits, Limit limit = {}) const {
    return wait(bits, TWF_ORW, limit);
  }
  /// Waits up to `limit` for all of `bits`, and then gives E_TMOUT.
  template <WaitLimit Limit = Forever>
  HINOKI_INLINE_ Result<FLGPTN> wait_all(FLGPTN bits, Limit limit = {}) const {
    return wait(bits, TWF_ANDW, limit);
  }
  /// Gives E_TMOUT at once unless one of `bits` is set.
  HINOKI_INLINE_ Result<FLGPTN> try_wait_any(FLGPTN bits) const { return poll(bits, TWF_ORW); }
  /// Gives E_TMOUT at once unless all of `bits` are set.
  HINOKI_INLINE_ Result<FLGPTN> try_wait_all(FLGPTN bits) const { return poll(bits, TWF_ANDW); }

  /// What ref_flg tells: the pattern and the first waiter.
  HINOKI_INLINE_ Result<T_RFLG> state() const { return detail::state<T_RFLG, ref_flg>(id()); }

 private:
  template <class Limit>
  HINOKI_INLINE_ Result<FLGPTN> wait(FLGPTN bits, MODE mode, Limit limit) const {
    FLGPTN pattern;
    return detail::result(detail::wait<wai_flg, twai_flg>(limit, id(), bits, mode, &pattern),
                          pattern);
  }
  HINOKI_INLINE_ Result<FLGPTN> poll(FLGPTN bits, MODE mode) const {
    FLGPTN pattern;
    return detail::result(pol_flg(id(), bits, mode, &pattern), pattern);
  }
};

}  // namespace hinoki
