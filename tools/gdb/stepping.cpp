#include "gdb/stepping.h"

#include "simulator/decoder.h"

namespace hinoki::gdb {
namespace {

using simulator::Flow;

namespace sh3 {

constexpr unsigned pr = 17;
constexpr unsigned sr = 22;
constexpr std::uint32_t imask = 0xf0;
constexpr std::uint32_t blocked_or_bank_1 = 0x3000'0000;

void load_status(runner::Registers& registers, std::uint32_t value) {
  if ((value & blocked_or_bank_1) != 0) {
    throw Error("the next instruction blocks exceptions, so it cannot be stepped; use 'continue'");
  }
  registers[sr] = value;
}

bool emulate(runner::Target& target, runner::Registers& registers, std::uint32_t opcode) {
  std::uint32_t& operand = registers[opcode >> 8 & 15];
  switch (opcode & 0xf0ff) {
    case 0x0002:  // stc sr,Rn
      operand = registers[sr];
      return true;
    case 0x4003:  // stc.l sr,@-Rn
      target.write_memory(operand - 4, link::word_to_bytes(registers[sr], false));
      operand -= 4;
      return true;
    case 0x400e:  // ldc Rm,sr
      load_status(registers, operand);
      return true;
    case 0x4007:  // ldc.l @Rm+,sr
      load_status(registers, target.read_word(operand));
      operand += 4;
      return true;
    default:
      return false;
  }
}

std::uint32_t indirect_target(const runner::Registers& registers, std::uint32_t pc,
                              std::uint32_t opcode) {
  const std::uint32_t operand = registers[opcode >> 8 & 15];
  if (opcode == 0x000b) return registers[pr];                // rts
  if ((opcode & 0xf0df) == 0x400b) return operand;           // jmp, jsr
  if ((opcode & 0xf0df) == 0x0003) return pc + 4 + operand;  // braf, bsrf
  throw Error("the stub uses SPC and SSR itself, so 'rte' cannot be stepped");
}

}  // namespace sh3

namespace h8 {

constexpr unsigned sp = 7;
constexpr unsigned ccr = 8;
constexpr std::uint32_t i_and_ui = 0xc0;
constexpr std::uint32_t address_bits = 0xfffffe;
// The forms of ldc and stc that use memory.
constexpr std::uint32_t ccr_prefix = 0x0140;

bool emulate(runner::Registers& registers, std::uint32_t opcode) {
  // Byte registers 0-7 are R0H-R7H, and 8-15 are R0L-R7L.
  std::uint32_t& holder = registers[opcode & 7];
  const unsigned shift = (opcode & 8) != 0 ? 0 : 8;
  const std::uint32_t immediate = opcode & 0xff;
  switch (opcode >> 8) {
    case 0x02:  // stc ccr,Rd
      holder = (holder & ~(0xffU << shift)) | (registers[ccr] & 0xff) << shift;
      return true;
    case 0x03:  // ldc Rs,ccr
      registers[ccr] = holder >> shift & 0xff;
      return true;
    case 0x04:  // orc
      registers[ccr] |= immediate;
      return true;
    case 0x05:  // xorc
      registers[ccr] ^= immediate;
      return true;
    case 0x06:  // andc
      registers[ccr] &= immediate;
      return true;
    case 0x07:  // ldc #xx,ccr
      registers[ccr] = immediate;
      return true;
    default:
      return false;
  }
}

std::uint32_t indirect_target(runner::Target& target, const runner::Registers& registers,
                              std::uint32_t opcode) {
  switch (opcode >> 8) {
    case 0x59:  // jmp @ERn
    case 0x5d:  // jsr @ERn
      return registers[opcode >> 4 & 7] & address_bits;
    case 0x5b:  // jmp @@aa:8
    case 0x5f:  // jsr @@aa:8
      return target.read_word(opcode & 0xff) & address_bits;
    default:  // rts, rte
      return target.read_word(registers[sp] & address_bits) & address_bits;
  }
}

}  // namespace h8

}  // namespace

StepPlan plan_step(runner::Target& target, runner::Registers& registers) {
  const bool is_sh = target.cpu().machine == image::Machine::sh;
  const std::uint32_t pc = registers.at(target.cpu().pc);
  const std::string code = target.read_memory(pc, is_sh ? 2 : 10);
  const std::uint32_t opcode = link::bytes_to_word(code.substr(0, 2), target.cpu().big_endian);
  if (is_sh ? sh3::emulate(target, registers, opcode) : h8::emulate(registers, opcode)) {
    registers[target.cpu().pc] += 2;
    return {};
  }

  const simulator::Decoded instruction =
      simulator::decode(is_sh ? simulator::Architecture::sh3 : simulator::Architecture::h8300h, pc,
                        std::vector<std::uint8_t>(code.begin(), code.end()));
  const Flow flow = instruction.flow;
  StepPlan plan{.destinations = {}, .replaces_status = flow == Flow::return_from_exception};
  if (flow == Flow::next || flow == Flow::branch || flow == Flow::trap || flow == Flow::undefined) {
    plan.destinations.push_back(pc + instruction.length + (instruction.has_delay_slot ? 2 : 0));
  } else if (!instruction.target) {
    plan.destinations.push_back(is_sh ? sh3::indirect_target(registers, pc, opcode)
                                      : h8::indirect_target(target, registers, opcode));
  }
  if (instruction.target) plan.destinations.push_back(*instruction.target);

  const bool needs_true_mask = flow == Flow::trap || flow == Flow::undefined ||
                               instruction.text == "sleep" || (!is_sh && opcode == h8::ccr_prefix);
  if (!needs_true_mask) plan.mask = is_sh ? sh3::imask : h8::i_and_ui;
  return plan;
}

}  // namespace hinoki::gdb
