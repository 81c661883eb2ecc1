// Rotation, the CPU lock, the dispatch state and the calls that sense them.
#include "kernel/scheduler.h"

namespace hinoki::kernel {
namespace {

template <Caller Who>
HINOKI_INLINE ER rotate_level(PRI priority) {
  if (!may_call<Who>()) return E_CTX;
  const bool own_level = Who == Caller::task && priority == TPRI_SELF;
  if (!own_level && !is_priority(priority)) return E_PAR;

  const CriticalSection section;
  hinoki_kernel.ready.rotate(own_level ? running_task().base_priority : priority);
  reschedule<Who>();
  return E_OK;
}

template <Caller Who>
HINOKI_INLINE ER set_cpu_lock(bool locked) {
  const port::Flags context = hinoki_kernel.context;
  if ((context & (stopped | in_handler)) != (Who == Caller::task ? 0 : in_handler)) return E_CTX;
  if (locked) {
    hinoki_kernel.cpu.mask();
    hinoki_kernel.context = context | cpu_locked;
  } else {
    hinoki_kernel.context = context & ~cpu_locked;
    // The runtime's locks can be released with the CPU locked, which puts off the switch.
    if (Who == Caller::task && (context & cpu_locked) != 0) hinoki_preempt();
    hinoki_kernel.cpu.unmask();
  }
  return E_OK;
}

template <Caller Who>
ER identify_task(ID* id) {
  if (!may_call<Who>()) return E_CTX;
  *id = id_of(hinoki_kernel.running);
  return E_OK;
}

BOOL context_has(unsigned bits) { return (hinoki_kernel.context & bits) != 0; }

}  // namespace
}  // namespace hinoki::kernel

using namespace hinoki::kernel;

HINOKI_FAST_CALL ER rot_rdq(PRI priority) noexcept { return rotate_level<Caller::task>(priority); }
ER irot_rdq(PRI priority) noexcept { return rotate_level<Caller::handler>(priority); }
ER get_tid(ID* id) noexcept { return identify_task<Caller::task>(id); }
ER iget_tid(ID* id) noexcept { return identify_task<Caller::handler>(id); }
ER loc_cpu() noexcept { return set_cpu_lock<Caller::task>(true); }
ER unl_cpu() noexcept { return set_cpu_lock<Caller::task>(false); }
ER iloc_cpu() noexcept { return set_cpu_lock<Caller::handler>(true); }
ER iunl_cpu() noexcept { return set_cpu_lock<Caller::handler>(false); }

ER dis_dsp() noexcept {
  if (!task_may_call()) return E_CTX;
  const CriticalSection section;
  hinoki_kernel.context |= dispatch_disabled;
  return E_OK;
}

ER ena_dsp() noexcept {
  if (!task_may_call()) return E_CTX;
  const CriticalSection section;
  hinoki_kernel.context &= ~dispatch_disabled;
  reschedule();
  return E_OK;
}

BOOL sns_ctx() noexcept { return context_has(in_handler); }
BOOL sns_loc() noexcept { return context_has(cpu_locked); }
BOOL sns_dsp() noexcept { return context_has(dispatch_disabled | dispatch_held); }
BOOL sns_dpn() noexcept { return !may_wait(); }
BOOL vsns_ini() noexcept { return context_has(stopped); }

ER ref_ver(T_RVER* version) noexcept {
  if (!task_may_call()) return E_CTX;
  *version = {TKERNEL_MAKER, TKERNEL_PRID, TKERNEL_SPVER, TKERNEL_PRVER, {}};
  return E_OK;
}
