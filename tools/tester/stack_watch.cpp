#include "tester/stack_watch.h"

namespace hinoki::tester {

StackWatch::StackWatch(runner::SimulatorTarget& target, const gdb::KernelLayout& layout,
                       std::uint32_t entry)
    : target_(target), layout_(layout) {
  target.machine().observe([this, entry](const simulator::Observation& cpu) {
    if (cpu.pc == entry) stack_ = {};
    if (cpu.stack_pointer < stack_.bottom || cpu.stack_pointer > stack_.top) {
      follow(cpu.stack_pointer);
    }
  });
}

StackWatch::~StackWatch() { target_.machine().observe({}); }

void StackWatch::follow(std::uint32_t stack_pointer) {
  if (layout_.system_stack.holds(stack_pointer)) {
    stack_ = layout_.system_stack;
    owner_ = nullptr;
    return;
  }
  // The kernel names the next task before it switches. A handler returns to either of the two.
  const std::optional<std::uint32_t> running = target_.try_read_word(layout_.running_address);
  for (const gdb::KernelLayout::Task& task : layout_.tasks) {
    if (task.stack.holds(stack_pointer) && (owner_ == nullptr || task.control_block == running)) {
      stack_ = task.stack;
      owner_ = &task;
      return;
    }
  }
  if (stack_pointer >= stack_.bottom) return;
  throw Misbehaviour{owner_ != nullptr ? "stack overflow: the stack of task " + owner_->name
                                       : "stack overflow: the system stack",
                     true};
}

}  // namespace hinoki::tester
