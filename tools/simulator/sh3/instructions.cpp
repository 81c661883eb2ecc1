// The SH-3's instruction set, in the order of the programming manual's tables. This one table
// drives execution and disassembly.

#include "simulator/sh3/instructions.h"

#include "simulator/sh3/operands.h"
#include "simulator/sh3/operations.h"

namespace hinoki::simulator::sh3 {
namespace {

using namespace operations;

template <class Operation, class... Operands>
void execute(Cpu& cpu, [[maybe_unused]] Opcode opcode) {
  Operation{}(cpu, Operands{cpu, opcode}...);
}

template <class... Operands, class Operation>
constexpr Instruction row(std::string_view pattern, std::string_view mnemonic,
                          Operation /*operation*/, std::uint8_t states = 1) {
  return {.execute = execute<Operation, Operands...>,
          .states = states,
          .pattern = pattern,
          .mnemonic = mnemonic,
          .operands = {Operands::describe...}};
}

constexpr Instruction not_in_slot(Instruction instruction) {
  instruction.illegal_in_slot = true;
  return instruction;
}

constexpr Instruction immediate(Flow flow, Instruction instruction) {
  instruction.flow = flow;
  return not_in_slot(instruction);
}

constexpr Instruction delayed(Flow flow, Instruction instruction) {
  instruction.has_delay_slot = true;
  return immediate(flow, instruction);
}

constexpr auto table = std::to_array<Instruction>({
    // Data transfer.
    row<Signed8, Rn>("1110nnnniiiiiiii", "mov", move),
    row<Literal<2>, Rn>("1001nnnndddddddd", "mov.w", move),
    row<Literal<4>, Rn>("1101nnnndddddddd", "mov.l", move),
    row<Rm, Rn>("0110nnnnmmmm0011", "mov", move),
    row<Rm, At<1, Rn>>("0010nnnnmmmm0000", "mov.b", move),
    row<Rm, At<2, Rn>>("0010nnnnmmmm0001", "mov.w", move),
    row<Rm, At<4, Rn>>("0010nnnnmmmm0010", "mov.l", move),
    row<At<1, Rm>, Rn>("0110nnnnmmmm0000", "mov.b", move),
    row<At<2, Rm>, Rn>("0110nnnnmmmm0001", "mov.w", move),
    row<At<4, Rm>, Rn>("0110nnnnmmmm0010", "mov.l", move),
    row<Rm, PreDecrement<1>>("0010nnnnmmmm0100", "mov.b", move),
    row<Rm, PreDecrement<2>>("0010nnnnmmmm0101", "mov.w", move),
    row<Rm, PreDecrement<4>>("0010nnnnmmmm0110", "mov.l", move),
    row<PostIncrement<1, Rm>, Rn>("0110nnnnmmmm0100", "mov.b", move),
    row<PostIncrement<2, Rm>, Rn>("0110nnnnmmmm0101", "mov.w", move),
    row<PostIncrement<4, Rm>, Rn>("0110nnnnmmmm0110", "mov.l", move),
    row<Rm, Indexed<1, Rn>>("0000nnnnmmmm0100", "mov.b", move),
    row<Rm, Indexed<2, Rn>>("0000nnnnmmmm0101", "mov.w", move),
    row<Rm, Indexed<4, Rn>>("0000nnnnmmmm0110", "mov.l", move),
    row<Indexed<1, Rm>, Rn>("0000nnnnmmmm1100", "mov.b", move),
    row<Indexed<2, Rm>, Rn>("0000nnnnmmmm1101", "mov.w", move),
    row<Indexed<4, Rm>, Rn>("0000nnnnmmmm1110", "mov.l", move),
    row<R0, Global<1>>("11000000dddddddd", "mov.b", move),
    row<R0, Global<2>>("11000001dddddddd", "mov.w", move),
    row<R0, Global<4>>("11000010dddddddd", "mov.l", move),
    row<Global<1>, R0>("11000100dddddddd", "mov.b", move),
    row<Global<2>, R0>("11000101dddddddd", "mov.w", move),
    row<Global<4>, R0>("11000110dddddddd", "mov.l", move),
    row<R0, Displaced<1, Rm>>("10000000mmmmdddd", "mov.b", move),
    row<R0, Displaced<2, Rm>>("10000001mmmmdddd", "mov.w", move),
    row<Rm, Displaced<4, Rn>>("0001nnnnmmmmdddd", "mov.l", move),
    row<Displaced<1, Rm>, R0>("10000100mmmmdddd", "mov.b", move),
    row<Displaced<2, Rm>, R0>("10000101mmmmdddd", "mov.w", move),
    row<Displaced<4, Rm>, Rn>("0101nnnnmmmmdddd", "mov.l", move),
    row<LiteralAddress<4>, R0>("11000111dddddddd", "mova", move),
    row<Rn>("0000nnnn00101001", "movt", movt),
    row<Rm, Rn>("0110nnnnmmmm1000", "swap.b", swap_b),
    row<Rm, Rn>("0110nnnnmmmm1001", "swap.w", swap_w),
    row<Rm, Rn>("0010nnnnmmmm1101", "xtrct", xtrct),
    // Arithmetic.
    row<Rm, Rn>("0011nnnnmmmm1100", "add", add),
    row<Signed8, Rn>("0111nnnniiiiiiii", "add", add),
    row<Rm, Rn>("0011nnnnmmmm1110", "addc", addc),
    row<Rm, Rn>("0011nnnnmmmm1111", "addv", addv),
    row<Signed8, R0>("10001000iiiiiiii", "cmp/eq", cmp_eq),
    row<Rm, Rn>("0011nnnnmmmm0000", "cmp/eq", cmp_eq),
    row<Rm, Rn>("0011nnnnmmmm0010", "cmp/hs", cmp_hs),
    row<Rm, Rn>("0011nnnnmmmm0011", "cmp/ge", cmp_ge),
    row<Rm, Rn>("0011nnnnmmmm0110", "cmp/hi", cmp_hi),
    row<Rm, Rn>("0011nnnnmmmm0111", "cmp/gt", cmp_gt),
    row<Rn>("0100nnnn00010001", "cmp/pz", cmp_pz),
    row<Rn>("0100nnnn00010101", "cmp/pl", cmp_pl),
    row<Rm, Rn>("0010nnnnmmmm1100", "cmp/str", cmp_str),
    row<Rm, Rn>("0011nnnnmmmm0100", "div1", div1),
    row<Rm, Rn>("0010nnnnmmmm0111", "div0s", div0s),
    row("0000000000011001", "div0u", div0u),
    row<Rm, Rn>("0011nnnnmmmm1101", "dmuls.l", dmuls_l, 2),
    row<Rm, Rn>("0011nnnnmmmm0101", "dmulu.l", dmulu_l, 2),
    row<Rn>("0100nnnn00010000", "dt", dt),
    row<Rm, Rn>("0110nnnnmmmm1110", "exts.b", exts_b),
    row<Rm, Rn>("0110nnnnmmmm1111", "exts.w", exts_w),
    row<Rm, Rn>("0110nnnnmmmm1100", "extu.b", extu_b),
    row<Rm, Rn>("0110nnnnmmmm1101", "extu.w", extu_w),
    row<PostIncrement<4, Rm>, PostIncrement<4, Rn>>("0000nnnnmmmm1111", "mac.l", mac_l, 2),
    row<PostIncrement<2, Rm>, PostIncrement<2, Rn>>("0100nnnnmmmm1111", "mac.w", mac_w, 2),
    row<Rm, Rn>("0000nnnnmmmm0111", "mul.l", mul_l, 2),
    row<Rm, Rn>("0010nnnnmmmm1111", "muls.w", muls_w),
    row<Rm, Rn>("0010nnnnmmmm1110", "mulu.w", mulu_w),
    row<Rm, Rn>("0110nnnnmmmm1011", "neg", neg),
    row<Rm, Rn>("0110nnnnmmmm1010", "negc", negc),
    row<Rm, Rn>("0011nnnnmmmm1000", "sub", sub),
    row<Rm, Rn>("0011nnnnmmmm1010", "subc", subc),
    row<Rm, Rn>("0011nnnnmmmm1011", "subv", subv),
    // Logic.
    row<Rm, Rn>("0010nnnnmmmm1000", "tst", tst),
    row<Unsigned8, R0>("11001000iiiiiiii", "tst", tst),
    row<Unsigned8, Indexed<1, Gbr>>("11001100iiiiiiii", "tst.b", tst, 3),
    row<Rm, Rn>("0010nnnnmmmm1001", "and", bitwise_and),
    row<Unsigned8, R0>("11001001iiiiiiii", "and", bitwise_and),
    row<Unsigned8, Indexed<1, Gbr>>("11001101iiiiiiii", "and.b", bitwise_and, 3),
    row<Rm, Rn>("0010nnnnmmmm1010", "xor", bitwise_xor),
    row<Unsigned8, R0>("11001010iiiiiiii", "xor", bitwise_xor),
    row<Unsigned8, Indexed<1, Gbr>>("11001110iiiiiiii", "xor.b", bitwise_xor, 3),
    row<Rm, Rn>("0010nnnnmmmm1011", "or", bitwise_or),
    row<Unsigned8, R0>("11001011iiiiiiii", "or", bitwise_or),
    row<Unsigned8, Indexed<1, Gbr>>("11001111iiiiiiii", "or.b", bitwise_or, 3),
    row<Rm, Rn>("0110nnnnmmmm0111", "not", bitwise_not),
    row<At<1, Rn>>("0100nnnn00011011", "tas.b", tas, 4),
    // Shifts.
    row<Rn>("0100nnnn00000100", "rotl", rotl),
    row<Rn>("0100nnnn00000101", "rotr", rotr),
    row<Rn>("0100nnnn00100100", "rotcl", rotcl),
    row<Rn>("0100nnnn00100101", "rotcr", rotcr),
    row<Rm, Rn>("0100nnnnmmmm1100", "shad", shad),
    row<Rn>("0100nnnn00100000", "shal", shll),
    row<Rn>("0100nnnn00100001", "shar", shar),
    row<Rm, Rn>("0100nnnnmmmm1101", "shld", shld),
    row<Rn>("0100nnnn00000000", "shll", shll),
    row<Rn>("0100nnnn00000001", "shlr", shlr),
    row<Rn>("0100nnnn00001000", "shll2", ShiftLeftBy<2>{}),
    row<Rn>("0100nnnn00001001", "shlr2", ShiftRightBy<2>{}),
    row<Rn>("0100nnnn00011000", "shll8", ShiftLeftBy<8>{}),
    row<Rn>("0100nnnn00011001", "shlr8", ShiftRightBy<8>{}),
    row<Rn>("0100nnnn00101000", "shll16", ShiftLeftBy<16>{}),
    row<Rn>("0100nnnn00101001", "shlr16", ShiftRightBy<16>{}),
    // Branches.
    immediate(Flow::branch, row<Label<8>>("10001011dddddddd", "bf", BranchIf<false>{})),
    immediate(Flow::branch, row<Label<8>>("10001001dddddddd", "bt", BranchIf<true>{})),
    delayed(Flow::branch, row<Label<8>>("10001111dddddddd", "bf.s", DelayedBranchIf<false>{})),
    delayed(Flow::branch, row<Label<8>>("10001101dddddddd", "bt.s", DelayedBranchIf<true>{})),
    delayed(Flow::jump, row<Label<12>>("1010dddddddddddd", "bra", jump, 2)),
    delayed(Flow::jump, row<FarLabel>("0000nnnn00100011", "braf", jump, 2)),
    delayed(Flow::jump, row<Pointer>("0100nnnn00101011", "jmp", jump, 2)),
    delayed(Flow::call, row<Label<12>>("1011dddddddddddd", "bsr", call, 2)),
    delayed(Flow::call, row<FarLabel>("0000nnnn00000011", "bsrf", call, 2)),
    delayed(Flow::call, row<Pointer>("0100nnnn00001011", "jsr", call, 2)),
    delayed(Flow::return_from_call, row("0000000000001011", "rts", rts, 2)),
    delayed(Flow::return_from_exception, row("0000000000101011", "rte", rte, 4)),
    immediate(Flow::trap, row<Unsigned8>("11000011iiiiiiii", "trapa", trapa, 8)),
    // System control. With the MMU off and no cache, ldtlb and pref change nothing.
    row("0000000000101000", "clrmac", clrmac),
    row("0000000001001000", "clrs", clrs),
    row("0000000000001000", "clrt", clrt),
    row("0000000001011000", "sets", sets),
    row("0000000000011000", "sett", sett),
    row("0000000000001001", "nop", nothing),
    row("0000000000111000", "ldtlb", privileged(nothing)),
    row<Pointer>("0000nnnn10000011", "pref", nothing, 2),
    row("0000000000011011", "sleep", enter_sleep, 4),
    not_in_slot(row<Rn, Sr>("0100nnnn00001110", "ldc", control, 5)),
    not_in_slot(row<Pop, Sr>("0100nnnn00000111", "ldc.l", control, 7)),
    row<Sr, Rn>("0000nnnn00000010", "stc", control),
    row<Sr, Push>("0100nnnn00000011", "stc.l", control, 2),
    row<Rn, Gbr>("0100nnnn00011110", "ldc", move, 3),
    row<Pop, Gbr>("0100nnnn00010111", "ldc.l", move, 5),
    row<Gbr, Rn>("0000nnnn00010010", "stc", move),
    row<Gbr, Push>("0100nnnn00010011", "stc.l", move, 2),
    row<Rn, Vbr>("0100nnnn00101110", "ldc", control, 3),
    row<Pop, Vbr>("0100nnnn00100111", "ldc.l", control, 5),
    row<Vbr, Rn>("0000nnnn00100010", "stc", control),
    row<Vbr, Push>("0100nnnn00100011", "stc.l", control, 2),
    row<Rn, Ssr>("0100nnnn00111110", "ldc", control, 3),
    row<Pop, Ssr>("0100nnnn00110111", "ldc.l", control, 5),
    row<Ssr, Rn>("0000nnnn00110010", "stc", control),
    row<Ssr, Push>("0100nnnn00110011", "stc.l", control, 2),
    row<Rn, Spc>("0100nnnn01001110", "ldc", control, 3),
    row<Pop, Spc>("0100nnnn01000111", "ldc.l", control, 5),
    row<Spc, Rn>("0000nnnn01000010", "stc", control),
    row<Spc, Push>("0100nnnn01000011", "stc.l", control, 2),
    row<Rn, Banked>("0100nnnn1mmm1110", "ldc", control, 3),
    row<Pop, Banked>("0100nnnn1mmm0111", "ldc.l", control, 5),
    row<Banked, Rn>("0000nnnn1mmm0010", "stc", control),
    row<Banked, Push>("0100nnnn1mmm0011", "stc.l", control, 2),
    row<Rn, Mach>("0100nnnn00001010", "lds", move),
    row<Pop, Mach>("0100nnnn00000110", "lds.l", move),
    row<Mach, Rn>("0000nnnn00001010", "sts", move),
    row<Mach, Push>("0100nnnn00000010", "sts.l", move),
    row<Rn, Macl>("0100nnnn00011010", "lds", move),
    row<Pop, Macl>("0100nnnn00010110", "lds.l", move),
    row<Macl, Rn>("0000nnnn00011010", "sts", move),
    row<Macl, Push>("0100nnnn00010010", "sts.l", move),
    row<Rn, Pr>("0100nnnn00101010", "lds", move),
    row<Pop, Pr>("0100nnnn00100110", "lds.l", move),
    row<Pr, Rn>("0000nnnn00101010", "sts", move),
    row<Pr, Push>("0100nnnn00100010", "sts.l", move),
});

struct Encoding {
  unsigned mask = 0;
  unsigned bits = 0;
};

constexpr Encoding encoding_of(const Instruction& instruction) {
  Encoding encoding;
  for (const char symbol : instruction.pattern) {
    encoding.mask = encoding.mask << 1 | (symbol == '0' || symbol == '1' ? 1 : 0);
    encoding.bits = encoding.bits << 1 | (symbol == '1' ? 1 : 0);
  }
  return encoding;
}

constexpr bool no_patterns_overlap() {
  std::array<Encoding, table.size()> earlier{};
  for (std::size_t count = 0; count < table.size(); ++count) {
    const Encoding next = earlier[count] = encoding_of(table[count]);
    for (const Encoding& other : std::span(earlier).first(count)) {
      if (((next.bits ^ other.bits) & next.mask & other.mask) == 0) return false;
    }
  }
  return true;
}
static_assert(no_patterns_overlap());

}  // namespace

std::span<const Instruction> instructions() { return table; }

OpcodeTable::OpcodeTable() {
  rows_[0] = immediate(Flow::undefined, row<>("", ".word", illegal));
  std::uint8_t number = 0;
  for (const Instruction& instruction : table) {
    rows_[++number] = instruction;
    const Encoding encoding = encoding_of(instruction);
    const unsigned free = ~encoding.mask & 0xFFFF;
    // Counts down through every value of the operands' bits.
    for (unsigned operands = free; operands != 0; operands = (operands - 1) & free) {
      row_of_[encoding.bits | operands] = number;
    }
    row_of_[encoding.bits] = number;
  }
}

const OpcodeTable& opcode_table() {
  static const OpcodeTable opcodes;
  return opcodes;
}

Decoded decode(std::uint32_t address, std::span<const std::uint8_t> bytes) {
  if (bytes.size() < 2) return {.text = ".word"};
  const auto opcode = static_cast<Opcode>(load_bytes<std::endian::little>(bytes.data(), 2));
  const Instruction& instruction = opcode_table()[opcode];
  if (instruction.flow == Flow::undefined) return {.text = fmt::format(".word {:#06x}", opcode)};
  Decoded decoded{.text = std::string(instruction.mnemonic),
                  .flow = instruction.flow,
                  .has_delay_slot = instruction.has_delay_slot};
  decoded.name_after(instruction.mnemonic);
  char separator = ' ';
  for (const Instruction::Describe describe : instruction.operands) {
    if (describe == nullptr) break;
    decoded.text += std::exchange(separator, ',');
    describe(opcode, address, decoded);
  }
  return decoded;
}

}  // namespace hinoki::simulator::sh3
