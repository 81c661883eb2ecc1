// The SH-3, little endian.

#include <elf.h>

#include "cpu/cpu.h"
#include "cpu/effects.h"
#include "simulator/sh3/instructions.h"
#include "support/error.h"

namespace hinoki::cpu {
namespace sh {

constexpr unsigned pc = 16;
constexpr unsigned pr = 17;
constexpr unsigned gbr = 18;
constexpr unsigned mach = 20;
constexpr unsigned macl = 21;
constexpr unsigned sr = 22;
constexpr std::uint32_t imask = 0xf0;
constexpr std::uint32_t blocked_or_bank_1 = 0x3000'0000;
constexpr std::uint32_t sleep_opcode = 0x001b;

void load_status(Registers& registers, std::uint32_t value) {
  if ((value & blocked_or_bank_1) != 0) {
    throw Error("the next instruction blocks exceptions, so it cannot be stepped; use 'continue'");
  }
  registers[sr] = value;
}

bool emulate(Memory& memory, Registers& registers, std::uint32_t opcode) {
  std::uint32_t& operand = registers[opcode >> 8 & 15];
  switch (opcode & 0xf0ff) {
    case 0x0002:  // stc sr,Rn
      operand = registers[sr];
      return true;
    case 0x4003:  // stc.l sr,@-Rn
      memory.write_word(operand - 4, registers[sr]);
      operand -= 4;
      return true;
    case 0x400e:  // ldc Rm,sr
      load_status(registers, operand);
      return true;
    case 0x4007:  // ldc.l @Rm+,sr
      load_status(registers, memory.read_word(operand));
      operand += 4;
      return true;
    default:
      return false;
  }
}

Address indirect_target(Memory& /*memory*/, const Registers& registers, std::uint32_t opcode) {
  const std::uint32_t operand = registers[opcode >> 8 & 15];
  if (opcode == 0x000b) return registers[pr];                           // rts
  if ((opcode & 0xf0df) == 0x400b) return operand;                      // jmp, jsr
  if ((opcode & 0xf0df) == 0x0003) return registers[pc] + 4 + operand;  // braf, bsrf
  throw Error("the stub uses SPC and SSR itself, so 'rte' cannot be stepped");
}

unsigned return_distance(std::uint32_t opcode) {
  // bsr, bsrf and jsr, each with its delay slot.
  return opcode >> 12 == 0xb || (opcode & 0xf0ff) == 0x0003 || (opcode & 0xf0ff) == 0x400b ? 4 : 0;
}

}  // namespace sh

const Cpu& sh3() {
  using namespace sh;
  static const Cpu description{
      .arch = "sh3",
      .big_endian = false,
      .code_address_bits = ~1U,
      .format = {.elf_machines = {EM_SH},
                 .prefixes_symbols = true,
                 .has_addends_in_place = true,
                 .unwinding = Unwinding::eh_frame,
                 .return_distance = return_distance},
      .stack_pointer = 15,
      .pc = pc,
      .status = sr,
      .lock_level = 14,
      .first_argument = 4,
      .argument_count = 4,
      .scratch_registers = 0xFF,
      .return_register = pr,
      .link_register = other_register,
      .call_bytes = 0,
      .frames = {.switch_order = {gbr, 8, 9, 10, 11, 12, 13, 14, pc},
                 .interrupt_order = {7, 6, 5, 4, 3, 2, 1, 0, mach, macl, gbr, sr, pr, pc},
                 .entries = {{"hinoki_exception_entry", 36}, {"hinoki_interrupt_entry", 8}}},
      .longest_instruction = 2,
      .disassemble = simulator::sh3::decode,
      .decode = decode_sh3,
      .unmasking = {"ldc"},
      .idioms = {.padding = {{9, 0}, {0, 0}}},
      .stepping =
          Stepping{.trap = "\x20\xc3",  // trapa #0x20
                   .mask = imask,
                   .emulate = emulate,
                   .indirect_target = indirect_target,
                   .needs_true_mask = [](std::uint32_t opcode) { return opcode == sleep_opcode; }},
      // Arm's old ABI aligns nothing to more than 4 bytes.
      .clang_flags = {"--target=arm-none-elf", "-mabi=apcs-gnu", "-fsigned-char"},
      .gdb_architecture = "sh3",
  };
  return description;
}

}  // namespace hinoki::cpu
