#include "gdb/saved_contexts.h"

#include <algorithm>

namespace hinoki::gdb {

void apply_frame(runner::Registers& registers, const image::Frame& frame, const cpu::Cpu& cpu) {
  std::copy_n(frame.registers.begin(), cpu.stack_pointer + 1, registers.begin());
  if (const auto link = cpu.return_register) registers.at(*link) = frame.registers.at(*link);
  registers.at(cpu.pc) = frame.pc;
}

SavedContexts::SavedContexts(runner::Target& target, const image::ElfFile& elf,
                             const KernelLayout& layout)
    : target_(target), elf_(elf), layout_(layout), call_frames_(elf) {}

std::vector<std::uint32_t> SavedContexts::read_words(std::uint32_t address, std::size_t count) {
  const std::string bytes = target_.read_memory(address, 4 * count);
  std::vector<std::uint32_t> words;
  for (std::size_t offset = 0; offset < bytes.size(); offset += 4) {
    words.push_back(link::bytes_to_word(bytes.substr(offset, 4), target_.cpu().big_endian));
  }
  return words;
}

std::string SavedContexts::function_of(const image::Frame& frame) const {
  const image::Symbol* const function = elf_.function_at(frame.place());
  return function != nullptr ? function->name : "";
}

std::optional<image::Frame> SavedContexts::caller(const image::Frame& frame) {
  return call_frames_.caller(frame,
                             [&](std::uint32_t address) { return target_.try_read_word(address); });
}

runner::Registers SavedContexts::at_start(const runner::Registers& cpu,
                                          std::uint32_t stack_top) const {
  runner::Registers registers(cpu.size());
  registers.at(target_.cpu().pc) = layout_.task_start;
  registers.at(target_.cpu().stack_pointer) = stack_top;
  target_.cpu().frames.finish_start(registers);
  return registers;
}

runner::Registers SavedContexts::switched_out(const runner::Registers& cpu,
                                              std::uint32_t frame_address) {
  const std::uint32_t frame_end = frame_address + layout_.switch_frame_size;
  runner::Registers registers = at_start(cpu, frame_end);
  const std::vector<unsigned>& order = target_.cpu().frames.switch_order;
  const auto words = read_words(frame_end - 4 * order.size(), order.size());
  for (std::size_t index = 0; index < order.size(); ++index)
    registers.at(order[index]) = words[index];
  std::uint32_t& pc = registers.at(target_.cpu().pc);
  pc &= target_.cpu().code_address_bits;
  if (pc == layout_.task_start) return at_start(cpu, frame_end);

  std::optional<image::Frame> frame = target_.frame_of(registers);
  frame->is_caller = true;
  if (function_of(*frame) == "hinoki_preempt") frame = caller(*frame);
  const std::string function = frame ? function_of(*frame) : "";
  if (frame && (function == "hinoki_interrupt_entry" || function == "hinoki_preempted")) {
    apply_frame(registers, *frame, target_.cpu());
    apply_interrupt_frame(registers, registers.at(target_.cpu().stack_pointer));
  }
  return registers;
}

void SavedContexts::apply_interrupt_frame(runner::Registers& registers, std::uint32_t address) {
  const cpu::Cpu& cpu = target_.cpu();
  const std::vector<unsigned>& order = cpu.frames.interrupt_order;
  const auto words = read_words(address, order.size());
  for (std::size_t index = 0; index < order.size(); ++index)
    registers.at(order[index]) = words[index];
  registers.at(cpu.stack_pointer) = address + 4 * order.size();
  cpu.frames.finish_interrupt(registers);
  registers.at(cpu.pc) &= cpu.code_address_bits;
}

// For `frame` just outside a handler, where the registers of the code that it interrupted are.
std::optional<std::uint32_t> SavedContexts::nested_frame_address(const image::Frame& frame) const {
  const cpu::Frames& frames = target_.cpu().frames;
  const std::uint32_t stack_pointer = frame.registers.at(target_.cpu().stack_pointer);
  if (frame.pc == frames.return_to_handler) return stack_pointer;
  const std::string function = function_of(frame);
  for (const cpu::Frames::Entry& entry : frames.entries) {
    if (entry.function == function) return target_.try_read_word(stack_pointer + entry.offset);
  }
  return std::nullopt;
}

std::optional<runner::Registers> SavedContexts::interrupted(const runner::Registers& cpu) {
  const std::optional<unsigned> task_stack = target_.cpu().frames.task_stack_pointer;
  // QEMU's own server does not show that register.
  if (task_stack && cpu.size() <= *task_stack) return std::nullopt;
  const std::uint32_t task_frame =
      task_stack ? cpu.at(*task_stack) : target_.read_word(layout_.system_stack.top - 4);

  // The registers that calls preserve are wherever the handlers' functions have put them.
  constexpr int deepest = 256;
  runner::Registers registers = cpu;
  std::optional<image::Frame> frame = target_.frame_of(cpu);
  for (int depth = 0; frame && depth < deepest; ++depth) {
    apply_frame(registers, *frame, target_.cpu());
    const std::optional<std::uint32_t> nested = nested_frame_address(*frame);
    if (nested == task_frame) break;
    if (nested && layout_.system_stack.holds(*nested)) {
      apply_interrupt_frame(registers, *nested);
      frame = target_.frame_of(registers);
    } else {
      frame = caller(*frame);
    }
  }
  apply_interrupt_frame(registers, task_frame);
  return registers;
}

}  // namespace hinoki::gdb
