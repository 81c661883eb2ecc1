// Finds stack overflows by following the stack pointer of a simulated board. A guard word alone
// misses a large array that reaches past it, and is filled only in part.
#pragma once

#include <string>

#include "gdb/kernel_layout.h"
#include "runner/simulator_target.h"

namespace hinoki::tester {

/// Thrown out of a run that has gone wrong in a way that the program cannot see.
struct Misbehaviour {
  std::string what;
  /// The board still stands where it happened.
  bool has_place;
};

/// While this lives, the board throws Misbehaviour as its stack pointer leaves a stack downwards.
class StackWatch {
 public:
  StackWatch(runner::SimulatorTarget& target, const gdb::KernelLayout& layout, std::uint32_t entry);
  StackWatch(const StackWatch&) = delete;
  StackWatch& operator=(const StackWatch&) = delete;
  ~StackWatch();

 private:
  void follow(std::uint32_t stack_pointer);

  runner::SimulatorTarget& target_;
  const gdb::KernelLayout& layout_;
  /// The stack in use, which is empty until start-up has chosen one, and its task if it has one.
  gdb::KernelLayout::Stack stack_;
  const gdb::KernelLayout::Task* owner_ = nullptr;
};

}  // namespace hinoki::tester
