// H8/300H, with SYSCR.UE = 0 so that CCR's I and UI bits give two interrupt priorities.
#pragma once

#include <kernel.h>
#include <stdint.h>

#include "options.h"

extern "C" void hinoki_task_start();

namespace hinoki::port {

using Flags = uint8_t;

struct SwitchFrame {
  void (*er4)(VP_INT);
  VP_INT er5;
  uint32_t er6;
  void (*pc)();
};

/// What an interrupt pushes on the stack that it finds. While a task is interrupted, the top word
/// of the system stack points at its frame.
struct InterruptFrame {
  uint32_t er3_to_er0[4];
  uint32_t ccr_and_pc;
};

// A direct handler runs on the stack that it finds.
constexpr unsigned idle_stack_size = HINOKI_DIRECT_INTERRUPT_COUNT != 0 || HINOKI_TRACE ? 384 : 160;

/// entry.S knows the order of the members.
class Cpu {
 public:
  [[gnu::always_inline]] static void mask() {
    asm volatile("orc %0, ccr" : : "i"(HINOKI_H8_LOCK_MASK) : "cc", "memory");
  }
  [[gnu::always_inline]] void unmask() const { hinoki_restore_mask(unmasked_ccr_); }
  void request_preemption() { preemption_requested_ = 1; }

  static bool is_task_level(IPM level) {
    return level == IPM_LEVEL0 || level == IPM_LEVEL1 || level == IPM_LEVEL2;
  }
  IPM level() const { return unmasked_ccr_; }
  void set_level(IPM level) { unmasked_ccr_ = level; }

 private:
  uint8_t unmasked_ccr_ = IPM_LEVEL0;
  uint8_t preemption_requested_ = 0;
};

inline void initialize() {}

inline void first_frame(SwitchFrame& frame, void (*entry)(VP_INT), VP_INT exinf) {
  frame.er4 = entry;
  frame.er5 = exinf;
  frame.pc = hinoki_task_start;
}

[[gnu::always_inline]] inline char* stack_pointer() {
  char* pointer = nullptr;
  asm volatile("mov.l sp, %0" : "=r"(pointer) : : "cc");
  return pointer;
}

/// The CPU takes no interrupt straight after an instruction that writes CCR.
inline void let_interrupt_in() { asm volatile("nop"); }
inline void wait_for_interrupt() { asm volatile("sleep"); }

}  // namespace hinoki::port

#include "arch/port_contract.h"
