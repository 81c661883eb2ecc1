// Cortex-M0. Tasks run in thread mode on PSP, handlers on MSP, and PRIMASK is the kernel's mask.
// The port owns PendSV and NMI (switch.S).
#pragma once

#include <kernel.h>
#include <stdint.h>

#include "hinoki_settings.h"

extern "C" void hinoki_task_start();

namespace hinoki::port {

using Flags = uint8_t;

struct SwitchFrame {
  uint32_t r8_to_r11[4];
  void (*r4)(VP_INT);
  VP_INT r5;
  uint32_t r6;
  uint32_t r7;
  void (*pc)();
};

constexpr unsigned idle_stack_size = HINOKI_TRACE ? 256 : HINOKI_STACK_CHECK ? 160 : 88;

inline volatile uint32_t& system_register(uintptr_t address) {
  return *reinterpret_cast<volatile uint32_t*>(address);
}

class Cpu {
 public:
  [[gnu::always_inline]] static void mask() { asm volatile("cpsid i" ::: "memory"); }
  [[gnu::always_inline]] static void unmask() { asm volatile("cpsie i" ::: "memory"); }
  static void request_preemption() {
    constexpr uintptr_t icsr = 0xe000ed04;
    constexpr uint32_t set_pendsv = 1U << 28;
    system_register(icsr) = set_pendsv;
  }
};

inline void initialize() {
  // PendSV gets the lowest priority, so that it runs after every handler.
  constexpr uintptr_t shpr3 = 0xe000ed20;
  system_register(shpr3) = 0xffU << 16;
}

inline void first_frame(SwitchFrame& frame, void (*entry)(VP_INT), VP_INT exinf) {
  frame.r4 = entry;
  frame.r5 = exinf;
  frame.pc = hinoki_task_start;
}

[[gnu::always_inline]] inline char* stack_pointer() {
  char* pointer = nullptr;
  asm volatile("mov %0, sp" : "=l"(pointer));
  return pointer;
}

inline void let_interrupt_in() { asm volatile("isb"); }
inline void wait_for_interrupt() { asm volatile("wfi"); }

}  // namespace hinoki::port

#include "arch/port_contract.h"
