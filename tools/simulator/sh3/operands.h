#pragma once

// The addressing modes. An operand is built from the CPU and the opcode; it can `get` or `set` its
// value, and `describe` itself. None changes a register before its memory access has succeeded, so
// that an instruction which raises an exception can be retried.

#include <fmt/core.h>

#include <array>
#include <cstdint>

#include "simulator/sh3/cpu.h"

namespace hinoki::simulator::sh3 {

using Mode = DecodedOperand::Mode;

struct Operand {
  Cpu& cpu;
  Opcode opcode;
};

/// A general register, whose number is the opcode's bits `mask << shift`.
template <unsigned shift, unsigned mask>
struct General : Operand {
  static unsigned number(Opcode code) { return code >> shift & mask; }
  [[nodiscard]] std::uint32_t get() const { return cpu.r[number(opcode)]; }
  void set(std::uint32_t value) const { cpu.r[number(opcode)] = value; }
  static void describe(Opcode code, std::uint32_t /*address*/, Decoded& out) {
    out.text += fmt::format("r{}", number(code));
    out.operands.push_back({Mode::direct, number(code)});
  }
};
using Rn = General<8, 15>;
using Rm = General<4, 15>;
using R0 = General<0, 0>;

struct Banked : Operand {
  [[nodiscard]] std::uint32_t get() const { return cpu.other_bank[opcode >> 4 & 7]; }
  void set(std::uint32_t value) const { cpu.other_bank[opcode >> 4 & 7] = value; }
  static void describe(Opcode code, std::uint32_t /*address*/, Decoded& out) {
    out.text += fmt::format("r{}_bank", code >> 4 & 7);
    out.operands.push_back({Mode::direct});
  }
};

template <Special name>
struct Named : Operand {
  [[nodiscard]] std::uint32_t get() const { return name == Special::sr ? cpu.sr() : cpu[name]; }
  void set(std::uint32_t value) const {
    if constexpr (name == Special::sr) {
      if ((value & status::dsp) != 0) fault("SR.DSP was set, but the DSP is not modelled");
      cpu.set_sr(value);
    } else {
      cpu[name] = value;
    }
  }
  static void describe(Opcode /*code*/, std::uint32_t /*address*/, Decoded& out) {
    constexpr std::array names{"sr", "gbr", "vbr", "ssr", "spc", "mach", "macl", "pr"};
    out.text += names[static_cast<unsigned>(name)];
    out.operands.push_back({Mode::direct});
  }
};
using Sr = Named<Special::sr>;
using Gbr = Named<Special::gbr>;
using Vbr = Named<Special::vbr>;
using Ssr = Named<Special::ssr>;
using Spc = Named<Special::spc>;
using Mach = Named<Special::mach>;
using Macl = Named<Special::macl>;
using Pr = Named<Special::pr>;

template <bool is_signed>
struct Immediate : Operand {
  static std::uint32_t value(Opcode code) {
    return is_signed ? sign_extend<8>(code) : code & 0xFFU;
  }
  [[nodiscard]] std::uint32_t get() const { return value(opcode); }
  static void describe(Opcode code, std::uint32_t /*address*/, Decoded& out) {
    out.text += fmt::format("#{}", as_signed(value(code)));
    out.operands.push_back({Mode::immediate, {}, as_signed(value(code))});
  }
};
using Signed8 = Immediate<true>;
using Unsigned8 = Immediate<false>;

/// `size` bytes at Base, displaced by `size` times the opcode's bits `mask`.
template <unsigned size, class Base, unsigned mask = 0>
struct At : Operand {
  [[nodiscard]] std::uint32_t address() const {
    return Base{{cpu, opcode}}.get() + size * (opcode & mask);
  }
  [[nodiscard]] std::uint32_t get() const { return cpu.read<size>(address()); }
  void set(std::uint32_t value) const { cpu.write<size>(address(), value); }
  static void describe(Opcode code, std::uint32_t address, Decoded& out) {
    out.text += mask == 0 ? "@" : fmt::format("@({},", size * (code & mask));
    Base::describe(code, address, out);
    if (mask != 0) out.text += ')';
    DecodedOperand& operand = out.operands.back();
    if (operand.is_direct()) operand.mode = Mode::at;
    operand.number = size * (code & mask);
  }
};
template <unsigned size, class Base>
using Displaced = At<size, Base, 0xF>;
template <unsigned size>
using Global = At<size, Gbr, 0xFF>;

template <class Base>
struct PlusR0 : Operand {
  [[nodiscard]] std::uint32_t get() const { return cpu.r[0] + Base{{cpu, opcode}}.get(); }
  static void describe(Opcode code, std::uint32_t address, Decoded& out) {
    out.text += "(r0,";
    Base::describe(code, address, out);
    out.text += ')';
    out.operands.back().mode = Mode::indexed;
  }
};
template <unsigned size, class Base>
using Indexed = At<size, PlusR0<Base>>;

template <unsigned size, class Base>
struct PostIncrement : Operand {
  [[nodiscard]] std::uint32_t& base() const { return cpu.r[Base::number(opcode)]; }
  [[nodiscard]] std::uint32_t get() const {
    const std::uint32_t value = cpu.read<size>(base());
    base() += size;
    return value;
  }
  static void describe(Opcode code, std::uint32_t /*address*/, Decoded& out) {
    out.text += fmt::format("@r{}+", Base::number(code));
    out.operands.push_back({Mode::increment, Base::number(code)});
  }
};
using Pop = PostIncrement<4, Rn>;

template <unsigned size>
struct PreDecrement : Operand {
  void set(std::uint32_t value) const {
    std::uint32_t& base = cpu.r[Rn::number(opcode)];
    cpu.write<size>(base - size, value);
    base -= size;
  }
  static void describe(Opcode code, std::uint32_t /*address*/, Decoded& out) {
    out.text += fmt::format("@-r{}", Rn::number(code));
    out.operands.push_back({Mode::decrement, Rn::number(code)});
  }
};
using Push = PreDecrement<4>;

template <unsigned size>
struct LiteralAddress : Operand {
  static std::uint32_t from(std::uint32_t pc, Opcode code) {
    return (pc & ~(size - 1)) + size * (code & 0xFFU);
  }
  [[nodiscard]] std::uint32_t get() const {
    // In a delay slot, the pipeline's PC has already moved to the branch's target.
    return from(cpu.in_slot ? cpu.branch_target + 2 : cpu.pc + 4, opcode);
  }
  static void describe(Opcode code, std::uint32_t address, Decoded& out) {
    out.literal = from(address + 4, code);
    out.text += fmt::format("{:#x}", *out.literal);
    out.operands.push_back({Mode::label});
  }
};

template <unsigned size>
struct Literal : LiteralAddress<size> {
  [[nodiscard]] std::uint32_t get() const {
    return this->cpu.template read<size>(LiteralAddress<size>::get());
  }
};

// The value of each of these three is the address that a branch goes to.

template <unsigned bits>
struct Label : Operand {
  static std::uint32_t from(std::uint32_t address, Opcode code) {
    return address + 4 + 2 * sign_extend<bits>(code);
  }
  [[nodiscard]] std::uint32_t get() const { return from(cpu.pc, opcode); }
  static void describe(Opcode code, std::uint32_t address, Decoded& out) {
    out.target = from(address, code);
    out.text += fmt::format("{:#x}", *out.target);
    out.operands.push_back({Mode::label});
  }
};

struct FarLabel : Rn {
  [[nodiscard]] std::uint32_t get() const { return cpu.pc + 4 + Rn::get(); }
};

struct Pointer : At<1, Rn> {
  [[nodiscard]] std::uint32_t get() const { return address(); }
};

}  // namespace hinoki::simulator::sh3
