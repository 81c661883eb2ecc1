// A handler with TA_PHS keeps its timeout running while stopped, which keeps its phase.
#include "kernel/objects.h"

namespace hinoki::kernel {
namespace {

bool keeps_phase(ID id) { return (hinoki_cyclic_configs[id - 1]->attributes & TA_PHS) != 0; }

void run_cyclic(Timeout& timeout) {
  auto& cyclic = static_cast<Cyclic&>(timeout);
  const HinokiCyclicConfig& config = *hinoki_cyclic_configs[cyclics.index_of(cyclic)];
  do {
    cyclic.deadline += config.period;
    if (cyclic.started) call_time_handler(config.handler, config.exinf);
  } while (cyclic.due());
  cyclic.arm_for(cyclic.deadline);
}

}  // namespace

void initialize_cyclics() {
  for (ID id = 1; id <= cyclics.count; ++id) {
    const HinokiCyclicConfig& config = *hinoki_cyclic_configs[id - 1];
    Cyclic& cyclic = cyclics[id];
    cyclic.expire = run_cyclic;
    cyclic.deadline = hinoki_kernel.ticks + config.phase;
    cyclic.started = (config.attributes & TA_STA) != 0;
    // Phase 0 is now, which the first tick makes up for.
    if (cyclic.started || keeps_phase(id)) cyclic.arm_for(cyclic.deadline + (config.phase == 0));
  }
}

}  // namespace hinoki::kernel

using namespace hinoki::kernel;

ER sta_cyc(ID id) noexcept {
  return with_object(cyclics, id, [&](Cyclic& cyclic) {
    cyclic.started = true;
    if (keeps_phase(id)) return;
    cyclic.cancel();
    cyclic.arm_after(hinoki_cyclic_configs[id - 1]->period);
  });
}

ER stp_cyc(ID id) noexcept {
  return with_object(cyclics, id, [&](Cyclic& cyclic) {
    cyclic.started = false;
    if (!keeps_phase(id)) cyclic.cancel();
  });
}

ER ref_cyc(ID id, T_RCYC* state) noexcept {
  return with_object(cyclics, id, [&](const Cyclic& cyclic) {
    *state = {cyclic.started ? TCYC_STA : TCYC_STP, cyclic.time_left()};
  });
}
