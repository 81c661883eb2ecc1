// Armv6-M, by the encoding tables of its reference manual (A5.2 and A5.3).

#include <array>
#include <bit>

#include "cpu/effects.h"
#include "simulator/core/bits.h"

namespace hinoki::cpu {
namespace {

using simulator::bit;
using simulator::sign_extend;

constexpr int thumb_sp = 13;
constexpr int thumb_lr = 14;
constexpr int thumb_pc = 15;

struct Halfword {
  std::uint32_t value;

  [[nodiscard]] int bits(unsigned low, unsigned count) const {
    return static_cast<int>(value >> low & ((1U << count) - 1));
  }
  [[nodiscard]] int low_register(unsigned at) const { return bits(at, 3); }
};

void thumb_arithmetic(Halfword code, Instruction& out) {
  const int to = code.low_register(0);
  const int from = code.low_register(3);
  const int wide = code.low_register(8);
  const int byte = code.bits(0, 8);
  const bool subtract = bit(code.value, 9);
  switch (code.bits(11, 3)) {
    case 0:
      code.bits(6, 5) == 0 ? out.copy(to, from) : out.shift_left(to, from, code.bits(6, 5));
      break;
    case 3:
      if (bit(code.value, 10)) {
        out.add(to, from, subtract ? -code.bits(6, 3) : code.bits(6, 3));
      } else {
        out.effects.push_back(
            {subtract ? Effect::Kind::difference : Effect::Kind::sum, to, from, code.bits(6, 3)});
      }
      break;
    case 4:
      out.set(wide, byte);
      break;
    case 5:
      out.effects.push_back({.kind = Effect::Kind::compare, .number = byte});
      break;
    case 6:
    case 7:
      out.add(wide, wide, bit(code.value, 11) ? -byte : byte);
      break;
    default:
      out.mix(to, from);
  }
}

void thumb_two_registers(Halfword code, Instruction& out) {
  enum { tst = 8, rsb = 9, cmp = 10, cmn = 11, mul = 13, mvn = 15 };
  const int to = code.low_register(0);
  const int from = code.low_register(3);
  switch (code.bits(6, 4)) {
    case tst:
    case cmn:
      break;
    case cmp:
      out.effects.push_back({Effect::Kind::compare_with, other_register, from});
      break;
    case rsb:
      out.negate(to, from);
      break;
    case mul:
      out.effects.push_back({Effect::Kind::product, to, to, from});
      break;
    case mvn:
      out.mix(to, from);
      break;
    default:
      out.mix(to, to, from);
  }
}

void thumb_high_registers(Halfword code, Instruction& out) {
  const int to = code.low_register(0) | code.bits(7, 1) << 3;
  const int from = code.bits(3, 4);
  const int operation = code.bits(8, 2);
  if (operation == 1) return;
  if (operation == 3 || to == thumb_pc) {
    out.flow = operation == 3 && bit(code.value, 7) ? Flow::call : Flow::jump;
    out.target_register = operation == 0 ? other_register : from;
  } else if (operation == 0) {
    out.effects.push_back({Effect::Kind::sum, to, to, from});
  } else {
    out.copy(to, from);
  }
}

void thumb_push_or_pop(Halfword code, Instruction& out) {
  const bool pop = bit(code.value, 11);
  const unsigned list = code.bits(0, 8) | code.bits(8, 1) << (pop ? thumb_pc : thumb_lr);
  const int bytes = 4 * std::popcount(list);
  if (!pop) out.add(thumb_sp, thumb_sp, -bytes);
  for (int number = 0, offset = 0; number <= thumb_pc; ++number) {
    if (!bit(list, number)) continue;
    pop ? out.load(number, thumb_sp, offset) : out.store(number, thumb_sp, offset);
    offset += 4;
  }
  if (pop) out.add(thumb_sp, thumb_sp, bytes);
  if (bit(list, thumb_pc)) out.flow = Flow::return_from_call;
}

void thumb_miscellaneous(Halfword code, Instruction& out) {
  const int group = code.bits(8, 4);
  if (group == 0) {
    out.add(thumb_sp, thumb_sp, (bit(code.value, 7) ? -4 : 4) * code.bits(0, 7));
  } else if ((group & 6) == 4) {
    thumb_push_or_pop(code, out);
  } else if (group == 2 || group == 10) {
    out.mix(code.low_register(0), code.low_register(3));
  } else if (group != 6 && group != 14 && group != 15) {
    out.flow = Flow::undefined;
  }
}

void thumb_multiple(Halfword code, Instruction& out) {
  const int base = code.low_register(8);
  const bool load = bit(code.value, 11);
  int offset = 0;
  const int from = bit(code.value, base) ? address_register : base;
  out.copy(address_register, base);
  for (int number = 0; number < 8; ++number) {
    if (!bit(code.value, number)) continue;
    load ? out.load(number, from, offset) : out.store(number, base, offset);
    offset += 4;
  }
  if (!load || !bit(code.value, base)) out.add(base, base, offset);
}

void thumb_wide(Halfword first, Halfword second, Address address, Instruction& out) {
  out.length = 4;
  if ((second.value & 0xD000) == 0xD000) {
    const int sign = first.bits(10, 1);
    const int high =
        sign << 2 | (second.bits(13, 1) == sign ? 2 : 0) | (second.bits(11, 1) == sign ? 1 : 0);
    out.flow = Flow::call;
    out.target = address + 4 +
                 sign_extend<25>(high << 22 | first.bits(0, 10) << 12 | second.bits(0, 11) << 1);
  } else if (first.value == 0xF3EF) {
    out.clobber(second.bits(8, 4));
  } else if ((second.value & 0xC000) != 0x8000 || first.value >> 4 == 0xF7F) {
    out.flow = Flow::undefined;
  }
}

/// The offset counts items of `size` bytes.
void thumb_load_or_store(Halfword code, int data, int base, int items, int size, Instruction& out) {
  bit(code.value, 11) ? out.load(data, base, items * size, size)
                      : out.store(data, base, items * size, size);
}

void thumb_indexed(Halfword code, Instruction& out) {
  constexpr std::array sizes{4, 2, 1, 1, 4, 2, 1, 2};
  const int operation = code.bits(9, 3);
  const int base = out.index(code.low_register(3), code.low_register(6));
  operation >= 3 ? out.load(code.low_register(0), base, 0, sizes[operation])
                 : out.store(code.low_register(0), base, 0, sizes[operation]);
}

}  // namespace

Instruction decode_thumb(const Code& program, Address address) {
  const auto halfword_at = [&](Address place) {
    const auto bytes = program.bytes_at(place);
    return Halfword{bytes.size() < 2 ? 0xDE00U : bytes[0] | bytes[1] << 8U};
  };
  const Halfword code = halfword_at(address);
  const int first = code.low_register(0);
  const int wide = code.low_register(8);
  const Address literal = ((address + 4) & ~3U) + 4 * code.bits(0, 8);
  Instruction out;
  switch (code.value >> 12) {
    case 4:
      if (bit(code.value, 11)) {
        out.literal = literal;
        out.set(wide, program.word_at(literal).value_or(0));
      } else if (bit(code.value, 10)) {
        thumb_high_registers(code, out);
      } else {
        thumb_two_registers(code, out);
      }
      break;
    case 5:
      thumb_indexed(code, out);
      break;
    case 6:
      thumb_load_or_store(code, first, code.low_register(3), code.bits(6, 5), 4, out);
      break;
    case 7:
    case 8:
      thumb_load_or_store(code, first, code.low_register(3), code.bits(6, 5), 1 + code.bits(15, 1),
                          out);
      break;
    case 9:
      thumb_load_or_store(code, wide, thumb_sp, code.bits(0, 8), 4, out);
      break;
    case 10:
      bit(code.value, 11) ? out.add(wide, thumb_sp, 4 * code.bits(0, 8)) : out.set(wide, literal);
      break;
    case 11:
      thumb_miscellaneous(code, out);
      break;
    case 12:
      thumb_multiple(code, out);
      break;
    case 13:
      out.flow = code.bits(9, 3) == 7 ? Flow::trap : Flow::branch;
      out.target = address + 4 + 2 * sign_extend<8>(code.value);
      break;
    case 14:
      out.flow = bit(code.value, 11) ? Flow::undefined : Flow::jump;
      out.target = address + 4 + 2 * sign_extend<11>(code.value);
      break;
    case 15:
      thumb_wide(code, halfword_at(address + 2), address, out);
      break;
    default:
      thumb_arithmetic(code, out);
  }
  return out;
}

}  // namespace hinoki::cpu
