#include "task.h"

#include <hinoki/ethernet.h>
#include <hinoki/network.h>
#include <lwip/init.h>
#include <lwip/netif.h>
#include <lwip/sys.h>
#include <lwip/timeouts.h>

#include "addresses.h"
#include "calls.h"
#include "frames.h"

namespace hinoki::net {

ID network_task;

namespace {

kernel::Condition work_arrived;
bool has_work;

// Gives whether there was anything to pass on.
bool pass_on_loopback() {
  bool had_packets = false;
  netif* each = nullptr;
  NETIF_FOREACH(each) {
#if LWIP_NETIF_LOOPBACK
    had_packets |= each->loop_first != nullptr;
    if (each->loop_first != nullptr) netif_poll(each);
#endif
  }
  return had_packets;
}

void wait_for_work(uint32_t milliseconds) {
  arm_ethernet();
  const kernel::CriticalSection section;
  if (!has_work) work_arrived.wait(static_cast<TMO>(LWIP_MIN(milliseconds, 1000) - 1));
}

struct Callback {
  int attempt(Call& /*call*/) const {
    function(argument);
    return 0;
  }

  void (*function)(void*);
  void* argument;
};

}  // namespace

void wake_network_task() {
  has_work = true;
  work_arrived.wake_one();
}

extern "C" {

void hinoki_network_initialize(VP_INT task) {
  network_task = static_cast<ID>(reinterpret_cast<intptr_t>(task));
  hinoki_ethernet_initialize();
}

void hinoki_network_interrupt() {
  hinoki_ethernet_disarm();
  const kernel::CriticalSection section;
  wake_network_task();
}

void hinoki_network_task(VP_INT /*unused*/) {
  start_ethernet();
  lwip_init();
  add_interface();
  start_addressing();
  while (true) {
    has_work = false;
    kernel::compiler_barrier();
    sys_check_timeouts();
    notice_address();
    uint32_t pause = take_frame();
    send_queued_frames();
    const uint32_t calls_pause = serve_calls();
    const uint32_t timers_pause = sys_timeouts_sleeptime();
    pause = LWIP_MIN(pause, LWIP_MIN(calls_pause, timers_pause));
    if (!pass_on_loopback() && pause != 0) wait_for_work(pause);
  }
}

int hinoki_network_call(void (*function)(void*), void* argument) {
  Callback job = {function, argument};
  return ask(job);
}

}  // extern "C"
}  // namespace hinoki::net

u32_t sys_now() {
  const hinoki::runtime::InterruptLock lock;
  return hinoki_kernel.ticks;
}
