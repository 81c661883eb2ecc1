// The H8/300H, in advanced mode.

#include <elf.h>

#include "cpu/cpu.h"
#include "cpu/effects.h"
#include "simulator/h8300h/instructions.h"

namespace hinoki::cpu {
namespace h8 {

constexpr unsigned sp = 7;
constexpr unsigned ccr = 8;
constexpr unsigned pc = 9;
constexpr std::uint32_t i_and_ui = 0xc0;
constexpr std::uint32_t address_bits = 0xfffffe;

// An exception pushes CCR and PC as one word.
void finish_interrupt(Registers& registers) { registers.at(ccr) = registers.at(pc) >> 24; }

bool emulate(Memory& /*memory*/, Registers& registers, std::uint32_t opcode) {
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

Address indirect_target(Memory& memory, const Registers& registers, std::uint32_t opcode) {
  switch (opcode >> 8) {
    case 0x59:  // jmp @ERn
    case 0x5d:  // jsr @ERn
      return registers[opcode >> 4 & 7] & address_bits;
    case 0x5b:  // jmp @@aa:8
    case 0x5f:  // jsr @@aa:8
      return memory.read_word(opcode & 0xff) & address_bits;
    default:  // rts, rte
      return memory.read_word(registers[sp] & address_bits) & address_bits;
  }
}

bool needs_true_mask(std::uint32_t opcode) {
  constexpr std::uint32_t sleep_opcode = 0x0180;
  // The forms of ldc and stc that use memory.
  constexpr std::uint32_t ccr_prefix = 0x0140;
  return opcode == sleep_opcode || opcode == ccr_prefix;
}

unsigned return_distance(std::uint32_t opcode) {
  switch (opcode >> 8) {
    case 0x55:  // bsr d:8
    case 0x5d:  // jsr @ERn
    case 0x5f:  // jsr @@aa:8
      return 2;
    case 0x5c:  // bsr d:16
    case 0x5e:  // jsr @aa:24
      return 4;
    default:
      return 0;
  }
}

}  // namespace h8

const Cpu& h8300h() {
  using namespace h8;
  static const Cpu description{
      .arch = "h8300h",
      .big_endian = true,
      .code_address_bits = address_bits,
      .format = {.elf_machines = {EM_H8_300, EM_H8_300H},
                 .prefixes_symbols = true,
                 .has_addends_in_place = false,
                 .unwinding = Unwinding::eh_frame,
                 .return_distance = return_distance},
      .stack_pointer = sp,
      .pc = pc,
      .status = ccr,
      .lock_level = 2,
      .first_argument = 0,
      .argument_count = 3,
      .scratch_registers = 0x0F,
      .parts_of = h8300h_parts_of,
      .return_register = std::nullopt,
      .link_register = other_register,
      .call_bytes = 4,
      .frames = {.switch_order = {4, 5, 6, pc},
                 .interrupt_order = {3, 2, 1, 0, pc},
                 .finish_interrupt = finish_interrupt,
                 .entries = {{"hinoki_exception_entry", 36}, {"hinoki_interrupt_entry", 4}}},
      .longest_instruction = simulator::h8300h::longest_instruction,
      .disassemble = simulator::h8300h::decode,
      .decode = decode_h8300h,
      .unmasking = {"ldc", "andc", "xorc"},
      .stepping = Stepping{.trap = "\x57\x30",  // trapa #3
                           .mask = i_and_ui,
                           .emulate = emulate,
                           .indirect_target = indirect_target,
                           .needs_true_mask = needs_true_mask},
      // As for the SH-3. It is NetBSD's size_t that is an unsigned long.
      .clang_flags = {"--target=armeb-none-netbsd", "-mabi=apcs-gnu", "-fshort-wchar"},
      .gdb_architecture = "h8300h",
  };
  return description;
}

}  // namespace hinoki::cpu
