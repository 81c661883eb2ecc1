#include "gdb/stepping.h"

namespace hinoki::gdb {

StepPlan plan_step(runner::Target& target, runner::Registers& registers) {
  using simulator::Flow;
  const cpu::Cpu& cpu = target.cpu();
  const cpu::Stepping& stepping = cpu.stepping.value();
  const std::uint32_t pc = registers.at(cpu.pc);
  const std::string code = target.read_memory(pc, cpu.longest_instruction);
  const std::uint32_t opcode = link::bytes_to_word(code.substr(0, 2), cpu.big_endian);
  const simulator::Decoded instruction =
      cpu.disassemble(pc, std::vector<std::uint8_t>(code.begin(), code.end()));
  if (stepping.emulate(target, registers, opcode)) {
    registers[cpu.pc] += instruction.length;
    return {};
  }

  const Flow flow = instruction.flow;
  StepPlan plan{.destinations = {}, .replaces_status = flow == Flow::return_from_exception};
  if (flow == Flow::next || flow == Flow::branch || flow == Flow::trap || flow == Flow::undefined) {
    plan.destinations.push_back(pc + instruction.length + (instruction.has_delay_slot ? 2 : 0));
  } else if (!instruction.target) {
    plan.destinations.push_back(stepping.indirect_target(target, registers, opcode));
  }
  if (instruction.target) plan.destinations.push_back(*instruction.target);

  if (flow != Flow::trap && flow != Flow::undefined && !stepping.needs_true_mask(opcode)) {
    plan.mask = stepping.mask;
  }
  return plan;
}

}  // namespace hinoki::gdb
