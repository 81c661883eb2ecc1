// The SH-3 and H8/300H, by way of the simulator's decoders. In both syntaxes an instruction
// writes its last operand, if any.

#include <algorithm>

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

/// An instruction with a memory operand.
void transfer(const Operation& operation, Instruction& out) {
  using enum Mode;
  const auto& [name, size, from, to] = operation;
  if (to.mode == decrement) out.add(to.holder, to.holder, -size);
  if (to.is_memory()) {
    const int base = to.mode == indexed ? out.index(to.index, to.holder) : to.holder;
    from.is_direct() && size == 4 ? out.store(from.holder, base, to.number)
                                  : out.spoil(base, to.number);
  }
  if (to.is_direct() && from.mode == indexed) {
    out.index(0, from.holder);
    out.effects.push_back({Effect::Kind::table_load, to.holder, 0, from.holder, size});
  } else if (to.is_direct()) {
    size == 4 ? out.load(to.holder, from.holder, from.number) : out.clobber(to.holder);
  }
  if (from.mode == increment && from.holder != to.holder) out.add(from.holder, from.holder, size);
  if (to.mode == increment) out.clobber(to.holder);
}

/// Moves, additions and subtractions of whole registers. False for anything else.
bool arithmetic(const Operation& operation, Instruction& out) {
  const Operand& from = operation.source;
  const int to = operation.destination.holder;
  const bool subtract = operation.is({"sub", "subs"});
  if (operation.is({"mov"})) {
    from.is_direct() ? out.add(to, from.holder, 0) : out.set(to, from.number);
  } else if (!subtract && !operation.is({"add", "adds"})) {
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

}  // namespace

Instruction decode_sh3(const Code& code, Address address) {
  const auto decoded = simulator::sh3::decode(address, code.bytes_at(address));
  if (decoded.flow == Flow::undefined) return {.flow = Flow::undefined};
  const Operation operation(decoded);
  Instruction out = with_flow(decoded, operation);
  if (operation.is({"braf", "bsrf"})) out.target_base = address + 4;
  if (out.flow != Flow::next) return out;

  const int from = operation.source.holder;
  const int to = operation.destination.holder;
  if (decoded.literal) {
    const auto bytes = code.bytes_at(*decoded.literal);
    if (operation.size == 0) out.set(to, *decoded.literal);
    if (operation.size == 4) out.set(to, code.word_at(*decoded.literal).value_or(0));
    if (operation.size == 2 && bytes.size() >= 2) {
      out.set(to, simulator::sign_extend<16>(bytes[0] | bytes[1] << 8U));
    }
  } else if (operation.source.is_memory() || operation.destination.is_memory()) {
    transfer(operation, out);
  } else if (operation.is({"cmp/hi"})) {
    out.effects.push_back({Effect::Kind::compare_with, 0, from});
  } else if (operation.is({"extu"})) {
    out.effects.push_back({Effect::Kind::zero_extend, to, from, 0, operation.size});
  } else if (operation.is({"shll2", "shll8", "shll16"})) {
    const int bits = operation.is({"shll2"}) ? 2 : (operation.is({"shll8"}) ? 8 : 16);
    out.effects.push_back({Effect::Kind::shift_left, to, to, 0, bits});
  } else if (!operation.name.starts_with("cmp/") &&
             !operation.is({"tst", "div0s", "mul", "muls", "mulu", "dmuls", "dmulu"}) &&
             !arithmetic(operation, out)) {
    out.clobber(to);
  }
  return out;
}

Instruction decode_h8300h(const Code& code, Address address) {
  const auto decoded = simulator::h8300h::decode(address, code.bytes_at(address));
  if (decoded.flow == Flow::undefined) return {.flow = Flow::undefined};
  const Operation operation(decoded);
  Instruction out = with_flow(decoded, operation);
  if (out.flow != Flow::next) return out;

  if (operation.is({"eepmov"})) {
    for (const int number : {4, 5, 6}) out.clobber(number);
  } else if (operation.source.is_memory() || operation.destination.is_memory()) {
    transfer(operation, out);
  } else if (!operation.is({"cmp", "btst", "bld", "bild"}) &&
             !((operation.size == 4 || operation.size == 0) && arithmetic(operation, out))) {
    out.clobber(operation.destination.holder);
  }
  return out;
}

}  // namespace hinoki::cpu
