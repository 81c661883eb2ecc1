#include "gdb/saved_contexts.h"

#include <algorithm>

namespace hinoki::gdb {
namespace {

using image::Machine;

constexpr unsigned arm_psp = 18;
constexpr unsigned arm_lr = 14;
constexpr unsigned sh_pr = 17;
constexpr std::uint32_t arm_thumb_state = 1 << 24;
constexpr std::uint32_t h8_address_bits = 0xffffff;

/// The registers in the last words of a SwitchFrame.
std::vector<unsigned> switch_frame_order(Machine machine) {
  if (machine == Machine::arm) return {8, 9, 10, 11, 4, 5, 6, 7, 15};
  if (machine == Machine::sh) return {8, 9, 10, 11, 12, 13, 14, 16};
  return {4, 5, 6, 9};
}

std::vector<unsigned> interrupt_frame_order(Machine machine) {
  if (machine == Machine::arm) return {0, 1, 2, 3, 12, 14, 15, 16};
  if (machine == Machine::sh) return {7, 6, 5, 4, 3, 2, 1, 0, 20, 21, 18, 22, 17, 16};
  return {3, 2, 1, 0, 9};
}

std::uint32_t code_address(std::uint32_t word, Machine machine) {
  return word & (machine == Machine::h8300 ? h8_address_bits : ~0U) & ~1U;
}

}  // namespace

void apply_frame(runner::Registers& registers, const image::Frame& frame, const runner::Cpu& cpu) {
  std::copy_n(frame.registers.begin(), cpu.stack_pointer + 1, registers.begin());
  if (cpu.machine != Machine::h8300) {
    const unsigned link = cpu.machine == Machine::arm ? arm_lr : sh_pr;
    registers.at(link) = frame.registers.at(link);
  }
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
  if (elf_.machine() == Machine::arm) {
    registers.at(target_.cpu().status) = arm_thumb_state;
    // The assembler's debug information counts a Thumb function's first byte to the one before.
    registers.at(target_.cpu().pc) += 2;
  }
  return registers;
}

runner::Registers SavedContexts::switched_out(const runner::Registers& cpu,
                                              std::uint32_t frame_address) {
  const std::uint32_t frame_end = frame_address + layout_.switch_frame_size;
  runner::Registers registers = at_start(cpu, frame_end);
  const std::vector<unsigned> order = switch_frame_order(elf_.machine());
  const auto words = read_words(frame_end - 4 * order.size(), order.size());
  for (std::size_t index = 0; index < order.size(); ++index)
    registers.at(order[index]) = words[index];
  std::uint32_t& pc = registers.at(target_.cpu().pc);
  pc = code_address(pc, elf_.machine());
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
  const runner::Cpu& cpu = target_.cpu();
  const std::vector<unsigned> order = interrupt_frame_order(cpu.machine);
  const auto words = read_words(address, order.size());
  for (std::size_t index = 0; index < order.size(); ++index)
    registers.at(order[index]) = words[index];
  registers.at(cpu.stack_pointer) = address + 4 * order.size();
  if (cpu.machine == Machine::h8300) registers.at(cpu.status) = registers.at(cpu.pc) >> 24;
  // This bit of the saved xPSR says that a word was skipped to align the frame.
  if (cpu.machine == Machine::arm)
    registers.at(cpu.stack_pointer) += registers.at(cpu.status) >> 7 & 4;
  registers.at(cpu.pc) = code_address(registers.at(cpu.pc), cpu.machine);
}

// For `frame` just outside a handler, where the registers of the code that it interrupted are.
std::optional<std::uint32_t> SavedContexts::nested_frame_address(const image::Frame& frame) const {
  constexpr std::uint32_t arm_return_to_handler = 0xfffffff0;
  const std::uint32_t stack_pointer = frame.registers.at(target_.cpu().stack_pointer);
  if (elf_.machine() == Machine::arm) {
    return frame.pc == arm_return_to_handler ? std::optional(stack_pointer) : std::nullopt;
  }
  // entry.S keeps the frame's address above what else it pushes.
  const std::string function = function_of(frame);
  if (function == "hinoki_exception_entry") return target_.try_read_word(stack_pointer + 36);
  if (function != "hinoki_interrupt_entry") return std::nullopt;
  return target_.try_read_word(stack_pointer + (elf_.machine() == Machine::sh ? 8 : 4));
}

std::optional<runner::Registers> SavedContexts::interrupted(const runner::Registers& cpu) {
  const bool is_arm = elf_.machine() == Machine::arm;
  // QEMU's own server does not show PSP.
  if (is_arm && cpu.size() <= arm_psp) return std::nullopt;
  const std::uint32_t task_frame =
      is_arm ? cpu.at(arm_psp) : target_.read_word(layout_.system_stack.top - 4);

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
