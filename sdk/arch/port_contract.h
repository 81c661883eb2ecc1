// What the kernel needs of a CPU. Each sdk/arch/NAME/port.h defines, in namespace hinoki::port:
//
//   Flags            the quickest unsigned type for the kernel's context bits
//   SwitchFrame      what hinoki_switch leaves on the stack
//   idle_stack_size  enough for an interrupt that preempts the idle task
//   class Cpu        state kept in `hinoki_kernel`, valid when value-initialised
//     mask()                holds off kernel interrupts; a compiler barrier; does not nest
//     unmask()              back to the level of the running task or handler; also a barrier
//     request_preemption()  from a handler: call hinoki_preempt when the outermost one returns
//   initialize()             runs once, masked
//   first_frame(...)         fills in a frame that unmasks, calls entry(exinf), then ext_tsk
//   stack_pointer(), let_interrupt_in(), wait_for_interrupt()
//
// and then includes this file. Its assembly defines the functions below and those of
// <hinoki/fault.h> that are not reports. Its vectors.h turns the configured handlers into tables.
#pragma once

#include <kernel.h>

namespace hinoki::port {

struct Context {
  SwitchFrame* frame;
};

extern "C" {
/// Call masked, from a task. Returns, masked, when `from` runs again.
void hinoki_switch(Context* from, const Context* to) noexcept;
/// Call masked, on the system stack, whose contents it abandons.
[[noreturn]] void hinoki_resume(const Context* to);
/// Calls `routine` so that a C++ exception leaving it finds no handler.
void hinoki_call_isolated(TEXPTN pattern, VP_INT exinf, void (*routine)(TEXPTN, VP_INT));
}

inline void prepare(Context& context, char* stack_top, void (*entry)(VP_INT), VP_INT exinf) {
  context.frame = reinterpret_cast<SwitchFrame*>(stack_top) - 1;
  first_frame(*context.frame, entry, exinf);
}

}  // namespace hinoki::port
