#include "simulator/decoder.h"

#include <gmock/gmock.h>

#include <vector>

#include "simulator/h8300h/instructions.h"
#include "simulator/sh3/instructions.h"

namespace hinoki::simulator {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::FieldsAre;
constexpr std::optional<std::uint32_t> none;

auto flows(auto... fields) { return FieldsAre(fields..., _, _, _); }
auto operand(auto... fields) { return FieldsAre(fields..., _); }

Decoded decode_sh(std::uint16_t opcode) {
  const std::vector bytes{static_cast<std::uint8_t>(opcode),
                          static_cast<std::uint8_t>(opcode >> 8)};
  return sh3::decode(0x1002, bytes);
}

Decoded decode_h8(const std::vector<std::uint8_t>& bytes) { return h8300h::decode(0x1000, bytes); }

TEST(Decoder, TellsTheFlowOfShInstructions) {
  EXPECT_THAT(decode_sh(0x68F6), flows("mov.l @r15+,r8", 2, Flow::next, false, none, none));
  EXPECT_THAT(decode_sh(0xD101), flows("mov.l 0x1008,r1", 2, Flow::next, false, none, 0x1008));
  EXPECT_THAT(decode_sh(0x8BFD), flows("bf 0x1000", 2, Flow::branch, false, 0x1000, none));
  EXPECT_THAT(decode_sh(0xB001), flows("bsr 0x1008", 2, Flow::call, true, 0x1008, none));
  EXPECT_THAT(decode_sh(0x412B), flows("jmp @r1", 2, Flow::jump, true, none, none));
  EXPECT_THAT(decode_sh(0x000B), flows("rts", 2, Flow::return_from_call, true, none, none));
  EXPECT_EQ(decode_sh(0xF00C).flow, Flow::undefined);
}

TEST(Decoder, TellsTheLengthAndFlowOfH8Instructions) {
  EXPECT_THAT(decode_h8({0x01, 0x00, 0x78, 0x10, 0x6B, 0x22, 0x00, 0xFF, 0xFF, 0xFC}),
              flows("mov.l @(-4:24,er1),er2", 10, Flow::next, false, none, none));
  EXPECT_THAT(decode_h8({0x46, 0xFC}), flows("bne 0xffe:8", 2, Flow::branch, false, 0xFFE, none));
  EXPECT_THAT(decode_h8({0x58, 0x00, 0x01, 0x00}),
              flows("bra 0x1104:16", 4, Flow::jump, false, 0x1104, none));
  EXPECT_THAT(decode_h8({0x5E, 0x40, 0x00, 0x02}),
              flows("jsr @0x400002:24", 4, Flow::call, false, 0x400002, none));
  EXPECT_EQ(decode_h8({0x5E, 0x40, 0x00}).flow, Flow::undefined);
}

TEST(Decoder, GivesTheOperands) {
  using enum DecodedOperand::Mode;
  constexpr std::optional<int> other;
  const Decoded store = decode_sh(0x1F83);
  EXPECT_EQ(store.name, "mov");
  EXPECT_EQ(store.size, 4);
  EXPECT_THAT(store.operands, ElementsAre(operand(direct, 8, 0, 0), operand(at, 15, 12, 0)));
  EXPECT_THAT(decode_sh(0x012D).operands,
              ElementsAre(operand(indexed, 2, 0, 0), operand(direct, 1, 0, 0)));
  EXPECT_THAT(decode_sh(0x4F22).operands,
              ElementsAre(operand(direct, other, 0, 0), operand(decrement, 15, 0, 0)));
  EXPECT_THAT(decode_sh(0x7FFC).operands,
              ElementsAre(operand(immediate, other, -4, 0), operand(direct, 15, 0, 0)));
  EXPECT_THAT(decode_h8({0x6E, 0x1A, 0xFF, 0xFC}).operands,
              ElementsAre(operand(at, 1, -4, 0), operand(direct, 2, 0, 0)));
  EXPECT_THAT(decode_h8({0x2A, 0xB4}).operands,
              ElementsAre(operand(at, other, 0xFFFFB4, 0), operand(direct, 2, 0, 0)));
}

}  // namespace
}  // namespace hinoki::simulator
