// The Armv6-M instruction set, with the Cortex-M0's cycle counts. This one table drives execution
// and disassembly.

#include "simulator/armv6m/instructions.h"

#include "simulator/armv6m/operations.h"

namespace hinoki::simulator::armv6m {
namespace {

using namespace operations;

constexpr auto table = std::to_array<Instruction>({
    // Shifts, sums and moves.
    {"0000000000mmmddd", "movs", "%rd, %rm", apply<orrs, Low<0>, Low<3>, Zero>},
    {"00000iiiiimmmddd", "lsls", "%rd, %rm, #%1i", apply<lsls, Low<0>, Low<3>, Number<6, 5>>},
    {"00001iiiiimmmddd", "lsrs", "%rd, %rm, #%>i", apply<lsrs, Low<0>, Low<3>, RightCount>},
    {"00010iiiiimmmddd", "asrs", "%rd, %rm, #%>i", apply<asrs, Low<0>, Low<3>, RightCount>},
    {"0001100mmmnnnddd", "adds", "%rd, %rn, %rm", apply<adds, Low<0>, Low<3>, Low<6>>},
    {"0001101mmmnnnddd", "subs", "%rd, %rn, %rm", apply<subs, Low<0>, Low<3>, Low<6>>},
    {"0001110iiinnnddd", "adds", "%rd, %rn, #%1i", apply<adds, Low<0>, Low<3>, Number<6, 3>>},
    {"0001111iiinnnddd", "subs", "%rd, %rn, #%1i", apply<subs, Low<0>, Low<3>, Number<6, 3>>},
    {"00100dddiiiiiiii", "movs", "%rd, #%1i", apply<orrs, Low<8>, Zero, Number<0, 8>>},
    {"00101nnniiiiiiii", "cmp", "%rn, #%1i", apply<subs, Nowhere, Low<8>, Number<0, 8>>},
    {"00110dddiiiiiiii", "adds", "%rd, #%1i", apply<adds, Low<8>, Low<8>, Number<0, 8>>},
    {"00111dddiiiiiiii", "subs", "%rd, #%1i", apply<subs, Low<8>, Low<8>, Number<0, 8>>},
    // Data processing.
    {"0100000000mmmddd", "ands", "%rd, %rm", in_place<ands>},
    {"0100000001mmmddd", "eors", "%rd, %rm", in_place<eors>},
    {"0100000010mmmddd", "lsls", "%rd, %rm", in_place<lsls>},
    {"0100000011mmmddd", "lsrs", "%rd, %rm", in_place<lsrs>},
    {"0100000100mmmddd", "asrs", "%rd, %rm", in_place<asrs>},
    {"0100000101mmmddd", "adcs", "%rd, %rm", in_place<adcs>},
    {"0100000110mmmddd", "sbcs", "%rd, %rm", in_place<sbcs>},
    {"0100000111mmmddd", "rors", "%rd, %rm", in_place<rors>},
    {"0100001000mmmddd", "tst", "%rd, %rm", apply<ands, Nowhere, Low<0>, Low<3>>},
    {"0100001001mmmddd", "negs", "%rd, %rm", apply<subs, Low<0>, Zero, Low<3>>},
    {"0100001010mmmddd", "cmp", "%rd, %rm", apply<subs, Nowhere, Low<0>, Low<3>>},
    {"0100001011mmmddd", "cmn", "%rd, %rm", apply<adds, Nowhere, Low<0>, Low<3>>},
    {"0100001100mmmddd", "orrs", "%rd, %rm", in_place<orrs>},
    {"0100001101mmmddd", "muls", "%rd, %rm", in_place<muls>},
    {"0100001110mmmddd", "bics", "%rd, %rm", in_place<bics>},
    {"0100001111mmmddd", "mvns", "%rd, %rm", in_place<mvns>},
    // High registers.
    {"01000100dmmmmddd", "add", "%rd, %rm", apply<add, AnyDestination, AnyDestination, AnySource>},
    {"01000101dmmmmddd", "cmp", "%rd, %rm", apply<subs, Nowhere, AnyDestination, AnySource>},
    {"0100011011000000", "nop", "", nothing},  // Before Armv6-M, this was `mov r8, r8`.
    {"01000110dmmmmddd", "mov", "%rd, %rm", apply<add, AnyDestination, Zero, AnySource>},
    {"0100011101110000", "bx", "lr", bx, 3, Flow::return_from_call},
    {"010001110mmmm000", "bx", "%rm", bx, 3, Flow::jump},
    {"010001111mmmm000", "blx", "%rm", blx, 3, Flow::call},
    // Loads and stores.
    {"01001tttiiiiiiii", "ldr", "%rt, [pc, #%pi]",
     apply<load<4>, Low<8>, AlignedPc, Number<0, 8, 4>>, 2},
    {"0101000mmmnnnttt", "str", "%rt, [%rn, %rm]", store<4, Low<0>, Low<3>, Low<6>>, 2},
    {"0101001mmmnnnttt", "strh", "%rt, [%rn, %rm]", store<2, Low<0>, Low<3>, Low<6>>, 2},
    {"0101010mmmnnnttt", "strb", "%rt, [%rn, %rm]", store<1, Low<0>, Low<3>, Low<6>>, 2},
    {"0101011mmmnnnttt", "ldrsb", "%rt, [%rn, %rm]", apply<load_signed<1>, Low<0>, Low<3>, Low<6>>,
     2},
    {"0101100mmmnnnttt", "ldr", "%rt, [%rn, %rm]", apply<load<4>, Low<0>, Low<3>, Low<6>>, 2},
    {"0101101mmmnnnttt", "ldrh", "%rt, [%rn, %rm]", apply<load<2>, Low<0>, Low<3>, Low<6>>, 2},
    {"0101110mmmnnnttt", "ldrb", "%rt, [%rn, %rm]", apply<load<1>, Low<0>, Low<3>, Low<6>>, 2},
    {"0101111mmmnnnttt", "ldrsh", "%rt, [%rn, %rm]", apply<load_signed<2>, Low<0>, Low<3>, Low<6>>,
     2},
    {"01100iiiiinnnttt", "str", "%rt, [%rn, #%4i]", store<4, Low<0>, Low<3>, Number<6, 5, 4>>, 2},
    {"01101iiiiinnnttt", "ldr", "%rt, [%rn, #%4i]", apply<load<4>, Low<0>, Low<3>, Number<6, 5, 4>>,
     2},
    {"01110iiiiinnnttt", "strb", "%rt, [%rn, #%1i]", store<1, Low<0>, Low<3>, Number<6, 5, 1>>, 2},
    {"01111iiiiinnnttt", "ldrb", "%rt, [%rn, #%1i]",
     apply<load<1>, Low<0>, Low<3>, Number<6, 5, 1>>, 2},
    {"10000iiiiinnnttt", "strh", "%rt, [%rn, #%2i]", store<2, Low<0>, Low<3>, Number<6, 5, 2>>, 2},
    {"10001iiiiinnnttt", "ldrh", "%rt, [%rn, #%2i]",
     apply<load<2>, Low<0>, Low<3>, Number<6, 5, 2>>, 2},
    {"10010tttiiiiiiii", "str", "%rt, [sp, #%4i]", store<4, Low<8>, Sp, Number<0, 8, 4>>, 2},
    {"10011tttiiiiiiii", "ldr", "%rt, [sp, #%4i]", apply<load<4>, Low<8>, Sp, Number<0, 8, 4>>, 2},
    {"11000nnnllllllll", "stmia", "%rn!, {%ll}", stmia},
    {"11001nnnllllllll", "ldmia", "%rn%!n, {%ll}", ldmia},
    {"10110100llllllll", "push", "{%ll}", push},
    {"10110101llllllll", "push", "{%,llr}", push},
    {"10111100llllllll", "pop", "{%ll}", pop},
    {"10111101llllllll", "pop", "{%,lpc}", pop, 3, Flow::return_from_call},
    // Addresses.
    {"10100dddiiiiiiii", "add", "%rd, pc, #%pi", apply<add, Low<8>, AlignedPc, Number<0, 8, 4>>},
    {"10101dddiiiiiiii", "add", "%rd, sp, #%4i", apply<add, Low<8>, Sp, Number<0, 8, 4>>},
    {"101100000iiiiiii", "add", "sp, #%4i", apply<add, Sp, Sp, Number<0, 7, 4>>},
    {"101100001iiiiiii", "sub", "sp, #%4i", apply<sub, Sp, Sp, Number<0, 7, 4>>},
    // Parts of a word.
    {"1011001000mmmddd", "sxth", "%rd, %rm", in_place<sxth>},
    {"1011001001mmmddd", "sxtb", "%rd, %rm", in_place<sxtb>},
    {"1011001010mmmddd", "uxth", "%rd, %rm", in_place<uxth>},
    {"1011001011mmmddd", "uxtb", "%rd, %rm", in_place<uxtb>},
    {"1011101000mmmddd", "rev", "%rd, %rm", in_place<rev>},
    {"1011101001mmmddd", "rev16", "%rd, %rm", in_place<rev16>},
    {"1011101011mmmddd", "revsh", "%rd, %rm", in_place<revsh>},
    // Branches.
    {"11010000iiiiiiii", "beq.n", "%bi", branch_if<0>, 1, Flow::branch},
    {"11010001iiiiiiii", "bne.n", "%bi", branch_if<1>, 1, Flow::branch},
    {"11010010iiiiiiii", "bcs.n", "%bi", branch_if<2>, 1, Flow::branch},
    {"11010011iiiiiiii", "bcc.n", "%bi", branch_if<3>, 1, Flow::branch},
    {"11010100iiiiiiii", "bmi.n", "%bi", branch_if<4>, 1, Flow::branch},
    {"11010101iiiiiiii", "bpl.n", "%bi", branch_if<5>, 1, Flow::branch},
    {"11010110iiiiiiii", "bvs.n", "%bi", branch_if<6>, 1, Flow::branch},
    {"11010111iiiiiiii", "bvc.n", "%bi", branch_if<7>, 1, Flow::branch},
    {"11011000iiiiiiii", "bhi.n", "%bi", branch_if<8>, 1, Flow::branch},
    {"11011001iiiiiiii", "bls.n", "%bi", branch_if<9>, 1, Flow::branch},
    {"11011010iiiiiiii", "bge.n", "%bi", branch_if<10>, 1, Flow::branch},
    {"11011011iiiiiiii", "blt.n", "%bi", branch_if<11>, 1, Flow::branch},
    {"11011100iiiiiiii", "bgt.n", "%bi", branch_if<12>, 1, Flow::branch},
    {"11011101iiiiiiii", "ble.n", "%bi", branch_if<13>, 1, Flow::branch},
    {"11100iiiiiiiiiii", "b.n", "%bi", branch, 3, Flow::jump},
    {"11110iiiiiiiiiii11i1iiiiiiiiiiii", "bl", "%ci", bl, 4, Flow::call},
    // The system.
    {"1011011001100010", "cpsie", "i", cps},
    {"1011011001110010", "cpsid", "i", cps},
    {"10111110iiiiiiii", "bkpt", "%xi", bkpt, 1, Flow::trap},
    {"11011110iiiiiiii", "udf", "#%1i", undefined, 1, Flow::trap},
    {"11011111iiiiiiii", "svc", "%1i", svc, 1, Flow::trap},
    {"1011111100000000", "nop", "", nothing},
    {"1011111100010000", "yield", "", nothing},
    {"1011111100100000", "wfe", "", wfe, 2},
    {"1011111100110000", "wfi", "", wfi, 2},
    {"1011111101000000", "sev", "", sev},
    {"10111111iiii0000", "nop", "{%1i}", nothing},
    {"111100111000nnnn10001000ssssssss", "msr", "%ss, %rn", msr, 4},
    {"11110011111011111000ddddssssssss", "mrs", "%rd, %ss", mrs, 4},
    {"1111001110111111100011110100oooo", "dsb", "%oo", nothing, 4},
    {"1111001110111111100011110101oooo", "dmb", "%oo", nothing, 4},
    {"1111001110111111100011110110oooo", "isb", "%oo", nothing, 4},
});

struct Encoding {
  std::uint32_t mask = 0;
  std::uint32_t bits = 0;
  const Instruction* row = nullptr;
};

constexpr Encoding encoding_of(const Instruction& instruction) {
  Encoding encoding{.row = &instruction};
  for (const char symbol : instruction.pattern) {
    encoding.mask = encoding.mask << 1 | (symbol == '0' || symbol == '1' ? 1 : 0);
    encoding.bits = encoding.bits << 1 | (symbol == '1' ? 1 : 0);
  }
  return encoding;
}

constexpr bool is_wide(const Instruction& instruction) { return instruction.pattern.size() == 32; }

constexpr auto wide_encodings = [] {
  std::array<Encoding, std::ranges::count_if(table, is_wide)> all{};
  std::size_t count = 0;
  for (const Instruction& each : table) {
    if (is_wide(each)) all[count++] = encoding_of(each);
  }
  return all;
}();

void fetch_second_halfword(Cpu& cpu, Opcode first) {
  const Opcode whole{first.value << 16 | cpu.fetch(cpu.next_pc)};
  cpu.next_pc += 2;
  cpu.perform(match(whole), whole);
}

constexpr Instruction no_instruction{"", ".inst", "", undefined, 1, Flow::undefined};
constexpr Instruction first_halfword{"", ".inst", "", fetch_second_halfword, 0, Flow::undefined};

/// `push`, `pop`, `stmia` and `ldmia`.
constexpr bool has_empty_list(std::uint32_t halfword) {
  return (halfword & 0xF7FF) == 0xB400 || (halfword & 0xF0FF) == 0xC000;
}

}  // namespace

std::span<const Instruction> instructions() { return table; }

OpcodeTable::OpcodeTable() : rows_{&no_instruction, &first_halfword} {
  std::uint8_t number = 1;
  for (const Instruction& instruction : table) {
    if (is_wide(instruction)) continue;
    rows_[++number] = &instruction;
    const Encoding encoding = encoding_of(instruction);
    const std::uint32_t free = ~encoding.mask & 0xFFFF;
    // Counts through every value of the operands' bits.
    std::uint32_t operands = 0;
    do {
      const std::uint32_t halfword = encoding.bits | operands;
      if (row_of_[halfword] == 0 && !has_empty_list(halfword)) row_of_[halfword] = number;
      operands = (operands - 1) & free;
    } while (operands != 0);
  }
  for (std::uint32_t halfword = 0xFFFF; begins_wide_instruction(halfword); --halfword) {
    row_of_[halfword] = 1;
  }
}

const OpcodeTable& opcode_table() {
  static const OpcodeTable opcodes;
  return opcodes;
}

const Instruction& match(Opcode opcode) {
  if (opcode.value <= 0xFFFF) return opcode_table()[opcode.value];
  for (const Encoding& each : wide_encodings) {
    if ((opcode.value & each.mask) == each.bits) return *each.row;
  }
  return no_instruction;
}

std::uint32_t call_offset(Opcode opcode) {
  // The two bits below the sign are 1 where the opcode's equal the sign.
  const std::uint32_t sign = opcode.bits(26, 1);
  const std::uint32_t top =
      sign << 2 | (opcode.bits(13, 1) ^ sign ^ 1) << 1 | (opcode.bits(11, 1) ^ sign ^ 1);
  return sign_extend<25>(top << 22 | opcode.bits(16, 10) << 12 | opcode.bits(0, 11) << 1);
}

}  // namespace hinoki::simulator::armv6m
