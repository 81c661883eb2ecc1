#pragma once

// The addressing modes. An operand is built from the CPU and the instruction's fields; it has a
// `width` in bytes, can `get` or `set` its value, and `describe` itself.

#include <fmt/core.h>

#include <cstdint>

#include "simulator/h8300h/cpu.h"

namespace hinoki::simulator::h8300h {

using Mode = DecodedOperand::Mode;

constexpr std::uint32_t mask_of(unsigned width) { return 0xFFFFFFFF >> (32 - 8 * width); }

template <unsigned bytes>
struct Operand {
  static constexpr unsigned width = bytes;
  Cpu& cpu;
  const Fields& fields;
};

/// Numbers 0-7 and 8-15 are RnH and RnL for bytes, and Rn and En for words.
template <unsigned width, std::uint8_t Fields::*field>
struct General : Operand<width> {
  [[nodiscard]] std::uint32_t& whole() const { return this->cpu.er[this->fields.*field & 7]; }
  [[nodiscard]] unsigned shift() const {
    const unsigned upper_numbers = this->fields.*field & 8U;
    if constexpr (width == 1) return upper_numbers ^ 8;
    return width == 2 ? 2 * upper_numbers : 0;
  }
  [[nodiscard]] std::uint32_t get() const { return whole() >> shift() & mask_of(width); }
  void set(std::uint32_t value) const {
    whole() = (whole() & ~(mask_of(width) << shift())) | (value & mask_of(width)) << shift();
  }
  static void describe(const Fields& all, std::uint32_t /*address*/, Decoded& out) {
    const unsigned number = all.*field & 7U;
    const bool upper = all.*field >= 8;
    if (width == 1) out.text += fmt::format("r{}{}", number, upper ? 'l' : 'h');
    if (width == 2) out.text += fmt::format("{}{}", upper ? 'e' : 'r', number);
    if (width == 4) out.text += fmt::format("er{}", number);
    const unsigned bytes = width == 1 ? (upper ? 1 : 2) : (width == 2 ? (upper ? 12 : 3) : 15);
    out.operands.push_back({.mode = Mode::direct, .base = number, .bytes = bytes});
  }
};
template <unsigned width>
using Rs = General<width, &Fields::source>;
template <unsigned width>
using Rd = General<width, &Fields::destination>;

struct Immediate : Operand<4> {
  [[nodiscard]] std::uint32_t get() const { return fields.immediate; }
  static void describe(const Fields& all, std::uint32_t /*address*/, Decoded& out) {
    out.text += fmt::format("#{:#x}", all.immediate);
    out.operands.push_back({Mode::immediate, {}, as_signed(all.immediate)});
  }
};

template <std::uint32_t value>
struct Constant : Operand<4> {
  [[nodiscard]] std::uint32_t get() const { return value; }
  static void describe(const Fields& /*all*/, std::uint32_t /*address*/, Decoded& out) {
    out.text += fmt::format("#{}", value);
    out.operands.push_back({Mode::immediate, {}, value});
  }
};

struct Ccr : Operand<1> {
  [[nodiscard]] std::uint32_t get() const { return cpu.ccr; }
  /// No interrupt is accepted straight after an instruction that writes CCR.
  void set(std::uint32_t value) const {
    cpu.ccr = value & 0xFF;
    cpu.shielded = cpu.instructions;
    cpu.bus.mask_changed();
  }
  static void describe(const Fields& /*all*/, std::uint32_t /*address*/, Decoded& out) {
    out.text += "ccr";
    out.operands.push_back({Mode::direct});
  }
};

/// The memory at an address that the derived class works out, once, when it is built.
template <unsigned width>
struct Memory {
  Cpu& cpu;
  std::uint32_t address;

  [[nodiscard]] std::uint32_t get() const { return cpu.read<width>(address); }
  void set(std::uint32_t value) const { cpu.write<width>(address, value); }
};

template <unsigned bytes>
struct At : Memory<bytes> {
  static constexpr unsigned width = bytes;
  At(Cpu& core, const Fields& fields) : Memory<bytes>{core, core.er[fields.pointer]} {}
  static void describe(const Fields& fields, std::uint32_t /*address*/, Decoded& out) {
    out.text += fmt::format("@er{}", fields.pointer);
    out.operands.push_back({Mode::at, fields.pointer});
  }
};

template <unsigned width, unsigned bits>
struct Displaced : At<width> {
  Displaced(Cpu& core, const Fields& fields) : At<width>(core, fields) {
    this->address += sign_extend<bits>(fields.address);
  }
  static void describe(const Fields& fields, std::uint32_t /*address*/, Decoded& out) {
    out.text += fmt::format("@({}:{},er{})", as_signed(sign_extend<bits>(fields.address)), bits,
                            fields.pointer);
    out.operands.push_back(
        {Mode::at, fields.pointer, as_signed(sign_extend<bits>(fields.address))});
  }
};

template <unsigned width>
struct PostIncrement : At<width> {
  PostIncrement(Cpu& core, const Fields& fields) : At<width>(core, fields) {
    core.er[fields.pointer] += width;
    core.bus.now += 2;
  }
  static void describe(const Fields& fields, std::uint32_t /*address*/, Decoded& out) {
    out.text += fmt::format("@er{}+", fields.pointer);
    out.operands.push_back({Mode::increment, fields.pointer});
  }
};

/// If the register is also the source, what is stored is its value after the decrement.
template <unsigned width>
struct PreDecrement : At<width> {
  PreDecrement(Cpu& core, const Fields& fields) : At<width>(core, fields) {
    this->address = core.er[fields.pointer] -= width;
    core.bus.now += 2;
  }
  static void describe(const Fields& fields, std::uint32_t /*address*/, Decoded& out) {
    out.text += fmt::format("@-er{}", fields.pointer);
    out.operands.push_back({Mode::decrement, fields.pointer});
  }
};

template <unsigned bytes, unsigned bits>
struct Absolute : Memory<bytes> {
  static constexpr unsigned width = bytes;
  static std::uint32_t from(const Fields& fields) {
    return (bits == 8 ? 0xFFFF00 | fields.address : sign_extend<bits>(fields.address)) &
           address_mask;
  }
  Absolute(Cpu& core, const Fields& fields) : Memory<bytes>{core, from(fields)} {}
  static void describe(const Fields& fields, std::uint32_t /*address*/, Decoded& out) {
    out.text += fmt::format("@{:#x}:{}", from(fields), bits);
    out.operands.push_back({Mode::at, {}, as_signed(from(fields))});
  }
};

// The value of each of the rest is the address that a branch goes to.

template <unsigned bits>
struct Label : Operand<4> {
  static std::uint32_t from(std::uint32_t address, const Fields& all) {
    const unsigned instruction_length = bits / 4;
    return (address + instruction_length + sign_extend<bits>(all.address)) & address_mask;
  }
  [[nodiscard]] std::uint32_t get() const { return from(cpu.pc, fields); }
  static void describe(const Fields& all, std::uint32_t address, Decoded& out) {
    out.target = from(address, all);
    out.text += fmt::format("{:#x}:{}", *out.target, bits);
    out.operands.push_back({Mode::label});
  }
};

struct FarLabel : Operand<4> {
  [[nodiscard]] std::uint32_t get() const { return fields.address; }
  static void describe(const Fields& all, std::uint32_t /*address*/, Decoded& out) {
    out.target = all.address;
    out.text += fmt::format("@{:#x}:24", all.address);
    out.operands.push_back({Mode::label});
  }
};

struct Pointer : At<4> {
  using At<4>::At;
  [[nodiscard]] std::uint32_t get() const { return address; }
};

struct Vector : Operand<4> {
  [[nodiscard]] std::uint32_t get() const { return cpu.read<4>(fields.address); }
  static void describe(const Fields& all, std::uint32_t /*address*/, Decoded& out) {
    out.text += fmt::format("@@{:#x}:8", all.address);
    out.operands.push_back({Mode::at, {}, as_signed(all.address)});
  }
};

/// A conditional branch's target, and its condition.
template <unsigned bits>
struct ConditionalLabel : Label<bits> {
  [[nodiscard]] unsigned condition() const { return this->fields.immediate; }
};

}  // namespace hinoki::simulator::h8300h
