#pragma once

#include "gdb/kernel_layout.h"
#include "runner/target.h"

namespace hinoki::gdb {

/// Recovers the registers of tasks that are not on the CPU, from the frames that sdk/arch/*/port.h
/// describes. A register that no frame holds is 0.
class SavedContexts {
 public:
  SavedContexts(runner::Target& target, const image::ElfFile& elf, const KernelLayout& layout);

  /// A task that has called the dispatcher. A preempted one is shown where the interrupt found it.
  runner::Registers switched_out(const runner::Registers& cpu, std::uint32_t frame_address);
  /// The running task, while the CPU is in a handler. Nothing if its frame cannot be found.
  std::optional<runner::Registers> interrupted(const runner::Registers& cpu);
  /// A task that has no context.
  runner::Registers at_start(const runner::Registers& cpu, std::uint32_t stack_top) const;

 private:
  std::vector<std::uint32_t> read_words(std::uint32_t address, std::size_t count);
  std::string function_of(const image::Frame& frame) const;
  std::optional<image::Frame> caller(const image::Frame& frame);
  std::optional<std::uint32_t> nested_frame_address(const image::Frame& frame) const;
  void apply_interrupt_frame(runner::Registers& registers, std::uint32_t address);

  runner::Target& target_;
  const image::ElfFile& elf_;
  const KernelLayout& layout_;
  image::CallFrames call_frames_;
};

/// Copies what unwinding can recover.
void apply_frame(runner::Registers& registers, const image::Frame& frame, const cpu::Cpu& cpu);

}  // namespace hinoki::gdb
