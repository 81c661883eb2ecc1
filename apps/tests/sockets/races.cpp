// For `hinoki test --sweep`: the driver and the calls, with an interrupt at each instruction.
#include <t_config.h>
#include <t_services.h>

#include "helpers.h"

using namespace std::chrono_literals;

namespace {

hinoki::Socket sender;
hinoki::Socket receiver;
volatile int ping_result;

void ping_the_router() { ping_result = hinoki_network_ping(inet_addr("192.168.7.2"), 500); }

uint32_t frames_sent() {
  HinokiNetworkStatus status;
  hinoki_network_status(&status);
  return status.frames_sent;
}

void send_to_the_router() {
  HINOKI_CHECK(sender.send_to(*hinoki::Socket::resolve("192.168.7.2", 67), "?"));
}

// Leaves the reply to a ping in the chip, with the network's task suspended.
void hold_a_reply() {
  HINOKI_CHECK_EQ(hinoki_network_wait(2000), 0);
  HINOKI_CHECK(sender.open_udp());
  ping_the_router();
  ping_result = -1;
  start_helper(ping_the_router);
  sus_tsk(NETWORK_TASK);
  dly_tsk(20);
}

void check_that_all_is_well() {
  dly_tsk(2);
  const uint32_t before = frames_sent();
  send_to_the_router();
  dly_tsk(1);
  HINOKI_CHECK_EQ(frames_sent(), before + 1);
  HINOKI_CHECK(is_dormant(HELPER) && is_dormant(RIVAL));
}

}  // namespace

void start_rival_if_due() {
  static bool has_started;
  if (rival_job == nullptr || has_started || !hinoki_sweep_due()) return;
  has_started = true;
  iact_tsk(RIVAL);
}

HINOKI_TEST(receiving_while_another_task_sends) {
  hold_a_reply();
  rival_job = send_to_the_router;
  HINOKI_SWEEP_BEGIN();
  rsm_tsk(NETWORK_TASK);
  HINOKI_SWEEP_END();
  check_that_all_is_well();
  HINOKI_CHECK(ping_result >= 0);
}

HINOKI_TEST(receiving_and_sending_while_the_chip_interrupts) {
  hold_a_reply();
  HINOKI_SWEEP_BEGIN_WITH(INHNO_ETHERNET);
  rsm_tsk(NETWORK_TASK);
  send_to_the_router();
  HINOKI_SWEEP_END();
  check_that_all_is_well();
  HINOKI_CHECK(ping_result >= 0);
}

HINOKI_TEST(terminating_a_task_anywhere_in_its_calls) {
  HINOKI_CHECK_EQ(hinoki_network_wait(2000), 0);
  HINOKI_CHECK(sender.open_udp() && receiver.open_udp(4001));
  ping_the_router();
  rival_job = [] { ter_tsk(HELPER); };
  HINOKI_SWEEP_BEGIN();
  start_helper([] {
    char text[8];
    HINOKI_CHECK(sender.send_to(own_port(4001), "hello"));
    HINOKI_CHECK_EQ(receiver.receive(text, 1s).value(), 5);
  });
  HINOKI_SWEEP_END();
  check_that_all_is_well();
}
