// The SH-3 and H8/300H, by way of the simulator's decoders. In both syntaxes an instruction
// writes its last operand, if any.

#include <algorithm>
#include <array>

#include "cpu/effects.h"
#include "simulator/core/bits.h"
#include "simulator/h8300h/instructions.h"
#include "simulator/sh3/instructions.h"

namespace hinoki::cpu {
namespace {

using Mode = simulator::DecodedOperand::Mode;

/// An operand whose register is always named, if only as other_register.
struct Operand : simulator::DecodedOperand {
  int holder = base.value_or(other_register);
};

struct Operation {
  explicit Operation(const simulator::Decoded& decoded) : name(decoded.name), size(decoded.size) {
    if (decoded.operands.empty()) return;
    source = {decoded.operands.front()};
    destination = {decoded.operands.back()};
  }

  [[nodiscard]] bool is(std::initializer_list<std::string_view> names) const {
    return std::find(names.begin(), names.end(), name) != names.end();
  }

  std::string_view name;
  int size;
  Operand source;  ///< the same as `destination` if there is one operand
  Operand destination;
};

/// A move to or from memory. `data` stands for the operand that is a register.
void transfer(const Operation& operation, int data, Instruction& out) {
  using enum simulator::DecodedOperand::Mode;
  const auto& [name, size, from, to] = operation;
  if (to.mode == decrement) out.add(to.holder, to.holder, -size);
  if (to.is_memory()) {
    out.store(data, to.mode == indexed ? out.index(to.index, to.holder) : to.holder, to.number,
              size);
  } else if (from.mode == indexed) {
    out.effects.push_back({Effect::Kind::table_load, data, from.index, from.holder, 0, size});
  } else {
    out.load(data, from.holder, from.number, size);
  }
  if (from.mode == increment && from.holder != data) out.add(from.holder, from.holder, size);
}

/// Moves, additions and subtractions of whole registers. False for anything else.
bool arithmetic(const Operation& operation, Instruction& out) {
  const Operand& from = operation.source;
  const int to = operation.destination.holder;
  const bool subtract = operation.is({"sub", "subs", "dec"});
  if (operation.is({"mov"})) {
    from.is_direct() ? out.copy(to, from.holder) : out.set(to, from.number);
  } else if (!subtract && !operation.is({"add", "adds", "inc"})) {
    return false;
  } else if (!from.is_direct()) {
    out.add(to, to, subtract ? -from.number : from.number);
  } else if (subtract && from.holder == to) {
    out.set(to, 0);
  } else {
    out.effects.push_back(
        {subtract ? Effect::Kind::difference : Effect::Kind::sum, to, to, from.holder});
  }
  return true;
}

Instruction with_flow(const simulator::Decoded& decoded, const Operation& operation) {
  Instruction out{.length = decoded.length,
                  .flow = decoded.flow,
                  .has_delay_slot = decoded.has_delay_slot,
                  .target = decoded.target,
                  .literal = decoded.literal};
  if (!out.target && (out.flow == Flow::call || out.flow == Flow::jump)) {
    out.target_register = operation.destination.holder;
  }
  return out;
}

// ---- SH-3

/// MACH, MACL and PR as one, since the compiler may park a value in any of them.
constexpr int sh3_system_registers = first_private_register;

void sh3_memory(const Operation& operation, Instruction& out) {
  const Operand& from = operation.source;
  const Operand& to = operation.destination;
  if (operation.is({"mac"})) {
    for (const int pointer : {from.holder, to.holder}) out.add(pointer, pointer, operation.size);
  } else if (operation.is({"sts"})) {
    transfer(operation, sh3_system_registers, out);
  } else if (operation.is({"lds"})) {
    transfer(operation, address_register, out);
    out.mix(sh3_system_registers, sh3_system_registers, address_register);
  } else if (operation.is({"mov", "stc", "ldc"})) {
    transfer(operation, to.is_memory() ? from.holder : to.holder, out);
  }
}

void sh3_registers(const Operation& operation, Instruction& out) {
  const int from = operation.source.holder;
  const int to = operation.destination.holder;
  if (operation.is({"cmp/hi"})) {
    out.effects.push_back({Effect::Kind::compare_with, other_register, from});
  } else if (operation.is({"extu"})) {
    out.effects.push_back({Effect::Kind::zero_extend, to, from, other_register, 0, operation.size});
  } else if (operation.is({"shll", "shal"})) {
    out.shift_left(to, to, 1);
  } else if (operation.is({"shll2", "shll8", "shll16"})) {
    out.shift_left(to, to, operation.is({"shll2"}) ? 2 : (operation.is({"shll8"}) ? 8 : 16));
  } else if (operation.is({"mul", "muls", "mulu", "dmuls", "dmulu"})) {
    out.effects.push_back({Effect::Kind::product, sh3_system_registers, from, to});
  } else if (operation.is({"lds"})) {
    out.mix(sh3_system_registers, sh3_system_registers, from);
  } else if (operation.is({"sts"})) {
    out.copy(to, sh3_system_registers);
  } else if (operation.is({"movt", "stc"})) {
    out.clobber(to);
  } else if (operation.is({"neg"})) {
    out.negate(to, from);
  } else if (operation.is({"swap", "exts", "not", "negc"})) {
    out.mix(to, from);
  } else if (!operation.name.starts_with("cmp/") && !operation.is({"tst", "div0s"}) &&
             !arithmetic(operation, out)) {
    out.mix(to, to, from);
  }
}

// ---- H8/300H
//
// Each register's RnL, RnH and En are followed beside the whole, so that a byte which is put into a
// register is not taken for a piece of the pointer that the register held before.

constexpr std::array<unsigned, 3> h8_parts{1, 2, 12};

int h8_part(int holder, int index) { return first_private_register + 3 * holder + index; }

/// Adds what an operand holds to address_register.
void h8_gather(const Operand& operand, Instruction& out) {
  if (!operand.is_direct() || !operand.base) return;
  for (int index = 0; index < 3; ++index) {
    if ((operand.bytes & h8_parts[index]) == 0) continue;
    out.mix(address_register, address_register, h8_part(operand.holder, index));
  }
}

/// Puts address_register into some bytes of a register.
void h8_scatter(int holder, unsigned bytes, Instruction& out) {
  if (holder == other_register) return;
  for (int index = 0; index < 3; ++index) {
    if ((bytes & h8_parts[index]) != 0) out.copy(h8_part(holder, index), address_register);
  }
  out.mix(holder, h8_part(holder, 0), h8_part(holder, 1));
  out.mix(holder, holder, h8_part(holder, 2));
}

void h8_whole(const Operation& operation, Instruction& out) {
  const int to = operation.destination.holder;
  if (operation.source.is_memory() || operation.destination.is_memory()) {
    transfer(operation, operation.source.is_memory() ? to : operation.source.holder, out);
  } else if (operation.is({"shll", "shal"})) {
    out.shift_left(to, to, 1);
  } else if (operation.is({"neg"})) {
    out.negate(to, to);
  } else if (operation.is({"xor"}) && operation.source.holder == to) {
    out.set(to, 0);
  } else if (!arithmetic(operation, out)) {
    out.mix(to, to, operation.source.holder);
  }
}

void h8_partial(const Operation& operation, Instruction& out) {
  const Operand& from = operation.source;
  Operand to = operation.destination;
  const bool is_move = operation.is({"mov", "movfpe", "movtpe", "stc", "ldc"});
  if (!is_move && to.is_memory()) return;
  out.clobber(address_register);
  if (operation.is({"extu", "exts"})) {
    to.bytes = operation.size == 4 ? 3 : (to.bytes == 3 ? 1 : to.bytes);
    h8_gather(to, out);
    to.bytes = operation.destination.bytes;
  } else if (!(operation.is({"sub", "xor"}) && from.base == to.base && from.bytes == to.bytes)) {
    h8_gather(from, out);
    if (!is_move) h8_gather(to, out);
  }
  if (from.is_memory() || to.is_memory()) transfer(operation, address_register, out);
  if (to.is_memory()) return;
  if (operation.is({"add"}) && from.mode == Mode::immediate && to.bytes <= 3) {
    // With a cleared register, this is how the compiler loads a small constant.
    const int shift = to.bytes == 2 ? 8 : 0;
    out.effects.push_back({Effect::Kind::add_within, to.holder, to.holder, other_register,
                           static_cast<std::int32_t>(from.number) << shift,
                           to.bytes == 3 ? 0xFFFF : 0xFF << shift});
  } else {
    h8_scatter(to.holder, to.bytes, out);
  }
}

}  // namespace

Instruction decode_sh3(const Code& code, Address address) {
  const auto decoded = simulator::sh3::decode(address, code.bytes_at(address));
  if (decoded.flow == Flow::undefined) return {.flow = Flow::undefined};
  const Operation operation(decoded);
  Instruction out = with_flow(decoded, operation);
  if (operation.is({"braf", "bsrf"})) out.target_base = address + 4;
  if (out.flow != Flow::next) return out;

  const int to = operation.destination.holder;
  if (decoded.literal) {
    const auto bytes = code.bytes_at(*decoded.literal);
    if (operation.size == 0) out.set(to, *decoded.literal);
    if (operation.size == 4) out.set(to, code.word_at(*decoded.literal).value_or(0));
    if (operation.size == 2 && bytes.size() >= 2) {
      out.set(to, simulator::sign_extend<16>(bytes[0] | bytes[1] << 8U));
    }
  } else if (operation.source.is_memory() || operation.destination.is_memory()) {
    sh3_memory(operation, out);
  } else {
    sh3_registers(operation, out);
  }
  return out;
}

std::vector<int> h8300h_parts_of(int number) {
  if (number >= 8) return {};
  return {h8_part(number, 0), h8_part(number, 1), h8_part(number, 2)};
}

Instruction decode_h8300h(const Code& code, Address address) {
  const auto decoded = simulator::h8300h::decode(address, code.bytes_at(address));
  if (decoded.flow == Flow::undefined) return {.flow = Flow::undefined};
  const Operation operation(decoded);
  Instruction out = with_flow(decoded, operation);
  if (out.flow != Flow::next || operation.is({"cmp", "btst", "bld", "bild"})) return out;

  std::vector<int> written;
  if (operation.is({"eepmov"})) {
    for (const int number : written = {4, 5, 6}) out.mix(number, number);
    out.load(address_register, 5, 0, 1);
    out.store(address_register, 6, 0, 1);
  } else if ((operation.size == 4 && !operation.is({"extu", "exts"})) ||
             operation.is({"adds", "subs"})) {
    h8_whole(operation, out);
    if (operation.destination.is_direct()) written = {operation.destination.holder};
  } else {
    h8_partial(operation, out);
  }
  for (const int number : written) {
    for (int index = 0; index < 3; ++index) out.copy(h8_part(number, index), number);
  }
  return out;
}

}  // namespace hinoki::cpu
