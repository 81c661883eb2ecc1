// CPU faults, and interrupts that have no handler.
#include <hinoki/fault.h>

#include "kernel/cpu_exception.h"

namespace hinoki::port {
namespace {

struct HardwareFrame {
  uint32_t r0_to_r3[4];
  uint32_t r12;
  uint32_t lr;
  uint32_t pc;
  uint32_t xpsr;
};

/// What hinoki_fault_entry pushes.
struct OtherRegisters {
  uint32_t r8_to_r11[4];
  uint32_t r4_to_r7[4];
};

// A stack that has run off the memory holds no frame, and reading one here would lock the CPU up.
void check_task_stack(const HardwareFrame* frame) {
  const void* process_stack;
  asm volatile("mrs %0, psp" : "=r"(process_stack));
  const unsigned index = kernel::index_of(kernel::running_task());
  const bool is_idle = index == kernel::task_count;
  if (frame == process_stack && !is_idle && process_stack < hinoki_task_configs[index]->stack) {
    hinoki_report_stack_overflow(static_cast<int>(index + 1));
  }
}

[[noreturn]] void report(unsigned exception, const HardwareFrame& frame,
                         const OtherRegisters& others) {
  constexpr uint32_t padded = 1U << 9;
  constexpr uint32_t exception_bits = 0x3f;
  constexpr unsigned nmi = 2;
  HinokiFault fault;
  fault.cause = exception == EXCNO_HARDFAULT ? "CPU fault: HardFault"
                : exception == nmi           ? "non-maskable interrupt"
                                             : "unexpected interrupt";
  fault.pc = frame.pc;
  if (HINOKI_CRASH_REPORT_BRIEF) hinoki_report_fault(&fault);
  fault.detail = exception > EXCNO_HARDFAULT ? "number" : nullptr;
  fault.detail_value = exception;
  fault.sp = reinterpret_cast<uintptr_t>(&frame + 1) + ((frame.xpsr & padded) != 0 ? 4 : 0);
  fault.in_handler = (frame.xpsr & exception_bits) != 0;
  fault.register_count = 16;
  for (int index = 0; index < 4; ++index) {
    fault.registers[index] = frame.r0_to_r3[index];
    fault.registers[4 + index] = others.r4_to_r7[index];
    fault.registers[8 + index] = others.r8_to_r11[index];
  }
  fault.registers[12] = frame.r12;
  fault.registers[13] = fault.sp;
  fault.registers[14] = frame.lr;
  fault.registers[15] = frame.pc;
  hinoki_report_fault(&fault);
}

}  // namespace

/// Defined by vectors.h if there is a DEF_EXC.
extern "C" void (*const hinoki_hard_fault_handler)(VP);

extern "C" [[gnu::used]] void hinoki_fault(HardwareFrame* frame, const OtherRegisters* others,
                                           unsigned exception) {
  const unsigned masked = hinoki_mask_all();
  check_task_stack(frame);
  if (HINOKI_CPU_EXCEPTION_COUNT == 0 || exception != EXCNO_HARDFAULT) {
    report(exception, *frame, *others);
  }
  hinoki_restore_mask(masked);
  kernel::run_cpu_exception_handler(hinoki_hard_fault_handler, frame,
                                    hinoki_kernel.context | (masked != 0 ? kernel::cpu_locked : 0));
}

}  // namespace hinoki::port
