#pragma once

// What the instructions do. Most are put together from an operation and the places of its operands.
// None changes its base register before its accesses have succeeded, so that it can be retried.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "simulator/armv6m/cpu.h"

namespace hinoki::simulator::armv6m::operations {

using Word = std::uint32_t;
/// What refilling the pipeline adds to an instruction that does not always branch.
inline constexpr unsigned branch_states = 2;

// Operands.

/// One of r0 to r7, whose number starts at this bit.
template <unsigned place>
struct Low {
  static Word get(const Cpu& cpu, Opcode opcode) { return cpu.r[opcode.bits(place, 3)]; }
  static void set(Cpu& cpu, Opcode opcode, Word value) { cpu.r[opcode.bits(place, 3)] = value; }
};

struct AnySource {
  static Word get(const Cpu& cpu, Opcode opcode) { return cpu.r[opcode.bits(3, 4)]; }
};

struct Sp {
  static Word get(const Cpu& cpu, Opcode /*opcode*/) { return cpu.r[sp]; }
  static void set(Cpu& cpu, Opcode /*opcode*/, Word value) { cpu.r[sp] = value & ~3U; }
};

struct AnyDestination {
  static unsigned number(Opcode opcode) { return opcode.bits(7, 1) << 3 | opcode.bits(0, 3); }
  static Word get(const Cpu& cpu, Opcode opcode) { return cpu.r[number(opcode)]; }
  static void set(Cpu& cpu, Opcode opcode, Word value) {
    if (number(opcode) == pc_number) {
      cpu.next_pc = value & ~1U;
      cpu.bus.now += branch_states;
    } else {
      cpu.r[number(opcode)] = number(opcode) == sp ? value & ~3U : value;
    }
  }
};

struct AlignedPc {
  static Word get(const Cpu& cpu, Opcode /*opcode*/) { return cpu.r[pc_number] & ~3U; }
};

template <unsigned place, unsigned count, unsigned scale = 1>
struct Number {
  static Word get(const Cpu& /*cpu*/, Opcode opcode) { return opcode.bits(place, count) * scale; }
};
using Zero = Number<0, 0>;

/// The count of a shift to the right, in which 0 stands for 32.
struct RightCount {
  static Word get(const Cpu& /*cpu*/, Opcode opcode) { return (opcode.bits(6, 5) + 31) % 32 + 1; }
};

struct Nowhere {
  static void set(Cpu& /*cpu*/, Opcode /*opcode*/, Word /*value*/) {}
};

template <Word operation(Cpu&, Word, Word), class To, class A, class B>
void apply(Cpu& cpu, Opcode opcode) {
  To::set(cpu, opcode, operation(cpu, A::get(cpu, opcode), B::get(cpu, opcode)));
}

/// The usual form: the first register is an operand too.
template <Word operation(Cpu&, Word, Word)>
inline constexpr auto in_place = apply<operation, Low<0>, Low<0>, Low<3>>;

// Operations that set flags.

inline Word tested(Cpu& cpu, Word result) {
  cpu.n = bit(result, 31);
  cpu.z = result == 0;
  return result;
}

inline Word sum_with_carry(Cpu& cpu, Word a, Word b, bool carry) {
  const std::uint64_t whole = std::uint64_t{a} + b + (carry ? 1 : 0);
  const auto result = static_cast<Word>(whole);
  cpu.c = bit(whole, 32);
  cpu.v = bit((a ^ result) & (b ^ result), 31);
  return tested(cpu, result);
}

inline Word adds(Cpu& cpu, Word a, Word b) { return sum_with_carry(cpu, a, b, false); }
inline Word adcs(Cpu& cpu, Word a, Word b) { return sum_with_carry(cpu, a, b, cpu.c); }
inline Word subs(Cpu& cpu, Word a, Word b) { return sum_with_carry(cpu, a, ~b, true); }
inline Word sbcs(Cpu& cpu, Word a, Word b) { return sum_with_carry(cpu, a, ~b, cpu.c); }
inline Word muls(Cpu& cpu, Word a, Word b) { return tested(cpu, a * b); }
inline Word ands(Cpu& cpu, Word a, Word b) { return tested(cpu, a & b); }
inline Word orrs(Cpu& cpu, Word a, Word b) { return tested(cpu, a | b); }
inline Word eors(Cpu& cpu, Word a, Word b) { return tested(cpu, a ^ b); }
inline Word bics(Cpu& cpu, Word a, Word b) { return tested(cpu, a & ~b); }
inline Word mvns(Cpu& cpu, Word /*a*/, Word b) { return tested(cpu, ~b); }

// Only the low byte of a count matters, and a count of 0 leaves C alone.

inline Word lsls(Cpu& cpu, Word value, Word count) {
  const std::uint64_t wide = std::uint64_t{value} << std::min(count & 0xFF, 33U);
  if ((count & 0xFF) != 0) cpu.c = bit(wide, 32);
  return tested(cpu, static_cast<Word>(wide));
}

inline Word shift_right(Cpu& cpu, std::int64_t value, Word count) {
  count = std::min(count & 0xFF, 33U);
  if (count != 0) cpu.c = (value >> (count - 1) & 1) != 0;
  return tested(cpu, static_cast<Word>(value >> count));
}
inline Word lsrs(Cpu& cpu, Word value, Word count) { return shift_right(cpu, value, count); }
inline Word asrs(Cpu& cpu, Word value, Word count) {
  return shift_right(cpu, as_signed(value), count);
}

inline Word rors(Cpu& cpu, Word value, Word count) {
  const Word result = std::rotr(value, static_cast<int>(count % 32));
  if ((count & 0xFF) != 0) cpu.c = bit(result, 31);
  return tested(cpu, result);
}

// Operations that do not.

inline Word add(Cpu& /*cpu*/, Word a, Word b) { return a + b; }
inline Word sub(Cpu& /*cpu*/, Word a, Word b) { return a - b; }
inline Word sxth(Cpu& /*cpu*/, Word /*a*/, Word b) { return sign_extend<16>(b); }
inline Word sxtb(Cpu& /*cpu*/, Word /*a*/, Word b) { return sign_extend<8>(b); }
inline Word uxth(Cpu& /*cpu*/, Word /*a*/, Word b) { return b & 0xFFFF; }
inline Word uxtb(Cpu& /*cpu*/, Word /*a*/, Word b) { return b & 0xFF; }
inline Word rev16(Cpu& /*cpu*/, Word /*a*/, Word b) {
  return (b & 0x00FF00FF) << 8 | (b >> 8 & 0x00FF00FF);
}
inline Word rev(Cpu& cpu, Word a, Word b) { return std::rotr(rev16(cpu, a, b), 16); }
inline Word revsh(Cpu& cpu, Word a, Word b) { return sign_extend<16>(rev16(cpu, a, b)); }

// Memory.

template <unsigned size>
Word load(Cpu& cpu, Word base, Word offset) {
  return cpu.read<size>(base + offset);
}
template <unsigned size>
Word load_signed(Cpu& cpu, Word base, Word offset) {
  return sign_extend<8 * size>(cpu.read<size>(base + offset));
}
template <unsigned size, class From, class Base, class Offset>
void store(Cpu& cpu, Opcode opcode) {
  cpu.write<size>(Base::get(cpu, opcode) + Offset::get(cpu, opcode), From::get(cpu, opcode));
}

/// Gives the address after the last word.
inline Word store_list(Cpu& cpu, Word address, Word list) {
  for (; list != 0; list &= list - 1, address += 4) {
    ++cpu.bus.now;
    cpu.write<4>(address, cpu.r[std::countr_zero(list)]);
  }
  return address;
}

inline Word load_list(Cpu& cpu, Word address, Word list) {
  std::array<Word, 16> loaded = cpu.r;
  for (; list != 0; list &= list - 1, address += 4) {
    ++cpu.bus.now;
    loaded[std::countr_zero(list)] = cpu.read<4>(address);
  }
  cpu.r = loaded;
  return address;
}

inline void stmia(Cpu& cpu, Opcode opcode) {
  Low<8>::set(cpu, opcode, store_list(cpu, Low<8>::get(cpu, opcode), opcode.bits(0, 8)));
}

inline void ldmia(Cpu& cpu, Opcode opcode) {
  const Word end = load_list(cpu, Low<8>::get(cpu, opcode), opcode.bits(0, 8));
  if (!bit(opcode.value, opcode.bits(8, 3))) Low<8>::set(cpu, opcode, end);
}

inline void push(Cpu& cpu, Opcode opcode) {
  const Word list = opcode.bits(0, 8) | opcode.bits(8, 1) << lr;
  const Word bottom = cpu.r[sp] - 4 * std::popcount(list);
  store_list(cpu, bottom, list);
  cpu.r[sp] = bottom;
}

inline void pop(Cpu& cpu, Opcode opcode) {
  const Word end = load_list(cpu, cpu.r[sp], opcode.bits(0, 8) | opcode.bits(8, 1) << pc_number);
  cpu.r[sp] = end;
  if (bit(opcode.value, 8)) cpu.branch_or_return(cpu.r[pc_number]);
}

// Branches.

template <unsigned condition>
void branch_if(Cpu& cpu, Opcode opcode) {
  const std::array holds{
      cpu.z, cpu.c, cpu.n, cpu.v, cpu.c && !cpu.z, cpu.n == cpu.v, cpu.n == cpu.v && !cpu.z};
  // Each odd condition is the opposite of the one before it.
  if (holds[condition / 2] == (condition % 2 != 0)) return;
  cpu.next_pc = cpu.r[pc_number] + 2 * sign_extend<8>(opcode.value);
  cpu.bus.now += branch_states;
}

inline void branch(Cpu& cpu, Opcode opcode) {
  cpu.next_pc = cpu.r[pc_number] + 2 * sign_extend<11>(opcode.value);
}

inline void bl(Cpu& cpu, Opcode opcode) {
  cpu.r[lr] = cpu.next_pc | 1;
  cpu.next_pc += call_offset(opcode);
}

inline void bx(Cpu& cpu, Opcode opcode) { cpu.branch_or_return(AnySource::get(cpu, opcode)); }

inline void blx(Cpu& cpu, Opcode opcode) {
  const Word target = AnySource::get(cpu, opcode);
  cpu.r[lr] = cpu.next_pc | 1;
  cpu.branch_exchange(target);
}

// The system.

inline void nothing(Cpu& /*cpu*/, Opcode /*opcode*/) {}
inline void cps(Cpu& cpu, Opcode opcode) { cpu.set_primask(bit(opcode.value, 4)); }
inline void wfi(Cpu& cpu, Opcode /*opcode*/) { cpu.sleep(false); }
inline void wfe(Cpu& cpu, Opcode /*opcode*/) { cpu.sleep(true); }
inline void sev(Cpu& cpu, Opcode /*opcode*/) { cpu.event = true; }
inline void svc(Cpu& cpu, Opcode /*opcode*/) { cpu.call_supervisor(); }
inline void bkpt(Cpu& cpu, Opcode /*opcode*/) { cpu.hard_fault("bkpt without a debugger"); }
inline void undefined(Cpu& cpu, Opcode /*opcode*/) { cpu.hard_fault("an undefined instruction"); }

inline void mrs(Cpu& cpu, Opcode opcode) {
  cpu.r[opcode.bits(8, 4)] = cpu.special(opcode.bits(0, 8));
}
inline void msr(Cpu& cpu, Opcode opcode) {
  cpu.set_special(opcode.bits(0, 8), cpu.r[opcode.bits(16, 4)]);
}

}  // namespace hinoki::simulator::armv6m::operations
