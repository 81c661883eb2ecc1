// SH-3. Everything runs privileged in register bank 0; bank 1 belongs to the entry code. The
// kernel masks up to the board's lock level, and leaves any level above it to direct handlers.
#pragma once

#include <kernel.h>
#include <stdint.h>

#include "hinoki_settings.h"
#include "status_register.h"

extern "C" void hinoki_task_start();

namespace hinoki::port {

using Flags = uint32_t;

struct SwitchFrame {
  uint32_t gbr;
  void (*r8)(VP_INT);
  VP_INT r9;
  uint32_t r10_to_r14[5];
  void (*pr)();
};

/// What an interrupt or exception pushes on the stack that it finds. While a task is interrupted,
/// the top word of the system stack points at its frame.
struct InterruptFrame {
  uint32_t r7_to_r0[8];
  uint32_t mach;
  uint32_t macl;
  uint32_t gbr;
  uint32_t sr;
  uint32_t pr;
  uint32_t pc;
};

constexpr unsigned idle_stack_size = 256;

/// entry.S knows the order of the members.
class Cpu {
 public:
  [[gnu::always_inline]] static void mask() { hinoki_restore_mask(HINOKI_SR_LOCKED); }
  [[gnu::always_inline]] void unmask() const { hinoki_restore_mask(unmasked_sr_); }
  void request_preemption() { preemption_requested_ = 1; }

  static bool is_task_level(IPM level) { return level <= MAX_IPM; }
  IPM level() const { return unmasked_sr_ >> 4 & 0xf; }
  void set_level(IPM level) { unmasked_sr_ = HINOKI_SR(level); }

 private:
  uint32_t unmasked_sr_ = HINOKI_SR(0);
  uint32_t preemption_requested_ = 0;
};

/// The board's start-up code has pointed VBR at hinoki_vector_base.
inline void initialize() {}

inline void first_frame(SwitchFrame& frame, void (*entry)(VP_INT), VP_INT exinf) {
  // A program may have set it during start-up, for all its tasks.
  asm volatile("stc gbr, %0" : "=r"(frame.gbr));
  frame.r8 = entry;
  frame.r9 = exinf;
  frame.pr = hinoki_task_start;
}

[[gnu::always_inline]] inline char* stack_pointer() {
  char* pointer = nullptr;
  asm volatile("mov r15, %0" : "=r"(pointer));
  return pointer;
}

inline void let_interrupt_in() { asm volatile("nop"); }
inline void wait_for_interrupt() { asm volatile("sleep"); }

}  // namespace hinoki::port

#include "arch/port_contract.h"
