#include "kernel/objects.h"

namespace hinoki::kernel {
namespace {

/// A waiter's item points at this, until it is given the pattern.
struct FlagRequest {
  FLGPTN bits;
  FLGPTN least;  // what those bits of the pattern must come to: 1 for any, or all of them

  bool is_met_by(FLGPTN pattern) const { return (pattern & bits) >= least; }
};

HINOKI_INLINE FLGPTN take_pattern(EventFlag& flag, ATR attributes) {
  const FLGPTN pattern = flag.pattern;
  if ((attributes & TA_CLR) != 0) flag.pattern = 0;
  return pattern;
}

HINOKI_INLINE bool offer_pattern(EventFlag& flag, ATR attributes, Task& waiter) {
  if (!static_cast<const FlagRequest*>(waiter.item)->is_met_by(flag.pattern)) return false;
  waiter.item = reinterpret_cast<VP_INT>(take_pattern(flag, attributes));
  return true;
}

[[gnu::noinline]] void offer_to_each(EventFlag& flag, ATR attributes) {
  Task* level = flag.waiters.first();
  for (Task* task = level; task != nullptr && flag.pattern != 0;) {
    Task& waiter = *task;
    task = TaskQueue::after(waiter, level);
    if (!offer_pattern(flag, attributes, waiter)) continue;
    if (level == &waiter) level = task;
    release_waiter(flag.waiters, waiter);
  }
}

template <Caller Who>
HINOKI_INLINE ER set_flag(ID id, FLGPTN bits) {
  if (!may_call<Who>()) return E_CTX;
  if (!event_flags.has(id)) return E_ID;
  EventFlag& flag = event_flags[id];
  const ATR attributes = hinoki_event_flag_configs[id - 1].attributes;

  const CriticalSection section;
  flag.pattern |= bits;
  Task* const first = flag.waiters.first();
  if (first == nullptr) return E_OK;
  if ((attributes & TA_WMUL) != 0 && (!first->is_alone() || first->next_level != nullptr)) {
    offer_to_each(flag, attributes);
    reschedule<Who>();
  } else if (offer_pattern(flag, attributes, *first)) {
    wake_first<Who>(flag.waiters);
  }
  return E_OK;
}

HINOKI_INLINE ER await_flag(ID id, FLGPTN bits, MODE mode, FLGPTN* seen, TMO timeout) {
  if (!event_flags.has(id)) return E_ID;
  if (bits == 0 || mode > TWF_ORW || timeout < TMO_FEVR) return E_PAR;
  EventFlag& flag = event_flags[id];
  const ATR attributes = hinoki_event_flag_configs[id - 1].attributes;

  const CriticalSection section;
  FlagRequest request = {bits, mode == TWF_ORW ? 1 : bits};
  if ((attributes & TA_WMUL) == 0 && !flag.waiters.empty()) return E_ILUSE;
  if (request.is_met_by(flag.pattern)) {
    *seen = take_pattern(flag, attributes);
    return E_OK;
  }
  running_task().item = &request;
  return wait(&flag.waiters, waiting_status(awaiting_event_flag, attributes), timeout, seen);
}

}  // namespace

void initialize_event_flags() {
  for (ID id = 1; id <= event_flags.count; ++id) {
    event_flags[id].pattern = hinoki_event_flag_configs[id - 1].initial;
  }
}

}  // namespace hinoki::kernel

using namespace hinoki::kernel;

HINOKI_FAST_CALL ER set_flg(ID id, FLGPTN bits) noexcept {
  return set_flag<Caller::task>(id, bits);
}
HINOKI_FAST_CALL ER iset_flg(ID id, FLGPTN bits) noexcept {
  return set_flag<Caller::handler>(id, bits);
}

HINOKI_FAST_CALL ER clr_flg(ID id, FLGPTN kept_bits) noexcept {
  return with_object(event_flags, id, [&](EventFlag& flag) { flag.pattern &= kept_bits; });
}

HINOKI_FAST_CALL ER wai_flg(ID id, FLGPTN bits, MODE mode, FLGPTN* seen) noexcept {
  return twai_flg(id, bits, mode, seen, TMO_FEVR);
}
HINOKI_FAST_CALL ER pol_flg(ID id, FLGPTN bits, MODE mode, FLGPTN* seen) noexcept {
  return task_may_call() ? await_flag(id, bits, mode, seen, TMO_POL) : E_CTX;
}
HINOKI_FAST_CALL ER twai_flg(ID id, FLGPTN bits, MODE mode, FLGPTN* seen, TMO timeout) noexcept {
  return may_wait() ? await_flag(id, bits, mode, seen, timeout) : E_CTX;
}

ER ref_flg(ID id, T_RFLG* state) noexcept {
  return with_object(event_flags, id, [&](const EventFlag& flag) {
    *state = {id_of(flag.waiters.first()), flag.pattern};
  });
}
