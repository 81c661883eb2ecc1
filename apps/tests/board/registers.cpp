// A task, the tick's handler, a nested handler and a preempting task each hold known values in
// every register, while the spare timer's period sweeps its interrupt across all their code.
#include "registers.h"

#include <hinoki/test.h>
#include <t_config.h>
#include <t_services.h>

#include "handlers.h"
#include "kernel_id.h"

extern "C" void hold_registers(uint32_t* words);

namespace {

volatile bool spoilt;
volatile bool in_tick;
volatile unsigned interrupts;
volatile unsigned nested_interrupts;
volatile unsigned preemptions;

uint32_t register_value(uint32_t seed, int index) {
  const uint32_t value = seed + (static_cast<uint32_t>(index) << 24) + index;
  return index == REGISTER_WORDS - 1 ? seed & FLAG_BITS : value;
}

void check_registers(uint32_t& seed) {
  seed += 0x9e3779b9;
  uint32_t words[REGISTER_WORDS];
  for (int index = 0; index < REGISTER_WORDS; ++index) words[index] = register_value(seed, index);
  hold_registers(words);
  words[REGISTER_WORDS - 1] &= FLAG_BITS;
  for (int index = 0; index < REGISTER_WORDS; ++index) {
    if (words[index] != register_value(seed, index)) spoilt = true;
  }
}

void interrupt_everyone() {
  static uint32_t seed = 1;
  check_registers(seed);
  interrupts = interrupts + 1;
  if (in_tick) nested_interrupts = nested_interrupts + 1;
  if (interrupts % 3 == 0) iact_tsk(RIVAL_TASK);
}

void sweep(unsigned priority) {
  uint32_t seed = 2;
  spoilt = false;
  interrupts = 0;
  nested_interrupts = 0;
  preemptions = 0;
  spare_timer_action = interrupt_everyone;
  sta_cyc(HOLDING_CYCLIC);
  // Close to the tick's period, so that the two slide past each other a little at a time.
  for (uint32_t period = 997; period <= 999; period += 2) {
    HINOKI_CHECK(hinoki_spare_timer_start(period, priority));
    for (const unsigned end = interrupts + 1000; interrupts < end;) check_registers(seed);
  }
  hinoki_spare_timer_stop();
  stp_cyc(HOLDING_CYCLIC);
  HINOKI_CHECK(!spoilt);
  HINOKI_CHECK(preemptions > 300);
}

}  // namespace

void hold_registers_as_rival() {
  static uint32_t seed = 3;
  check_registers(seed);
  preemptions = preemptions + 1;
}

void hold_registers_in_tick() {
  static uint32_t seed = 4;
  in_tick = true;
  check_registers(seed);
  in_tick = false;
}

HINOKI_TEST(registers_survive_interrupts_and_equal_priorities_do_not_nest) {
  sweep(HINOKI_TICK_PRIORITY);
  HINOKI_CHECK_EQ(nested_interrupts, 0);
}

HINOKI_TEST(registers_survive_nested_interrupts) {
  if (HINOKI_INTERRUPT_PRIORITIES == 1) HINOKI_SKIP("the board has one interrupt priority");
  sweep(HINOKI_TICK_PRIORITY + 1);
  HINOKI_CHECK(nested_interrupts > 0);
}
