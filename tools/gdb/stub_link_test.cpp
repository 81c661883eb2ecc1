#include "gdb/stub_link.h"

#include <gtest/gtest.h>

namespace hinoki::gdb {
namespace {

using namespace std::chrono_literals;

class StubLinkTest : public testing::Test {
 protected:
  StubLinkTest() : StubLinkTest(link::socket_pair("the board")) {}

  std::unique_ptr<link::Stream> board;
  StubLink link;

 private:
  template <class Pair>
  explicit StubLinkTest(Pair ends) : board(std::move(ends.first)), link(std::move(ends.second)) {}
};

TEST_F(StubLinkTest, OutputThatOnlyLooksLikeAStopIsOutput) {
  const std::string output = "$S05#b8 \xff\xff$S05#00 \xff$S0 ";
  board->write(output + "\xff$S0");
  EXPECT_EQ(link.wait(0ms), std::nullopt);
  EXPECT_EQ(link.take_console(), output);
  board->write("5#b8");
  EXPECT_EQ(link.wait(0ms), StubSignal::trap);
  EXPECT_EQ(link.take_console(), "");
}

TEST_F(StubLinkTest, DamageIsRepairedInBothDirections) {
  board->write("-+$1235#ca$1234#ca");
  EXPECT_EQ(link.client().read_memory(0x10, 2), "\x12\x34");
  EXPECT_EQ(board->read_some(0ms), "$m10,2#2c$m10,2#2c-+");
}

TEST_F(StubLinkTest, RunsInAReplyAreExpanded) {
  board->write("+" + link::frame_packet("0* "));
  EXPECT_EQ(link.client().read_memory(0, 2), std::string(2, '\0'));
}

TEST_F(StubLinkTest, ResumingKeepsTheProgramsFirstWords) {
  board->write("-++1");
  link.resume();
  EXPECT_EQ(board->read_some(0ms), "$c#63$c#63");
  EXPECT_EQ(link.wait(0ms), std::nullopt);
  EXPECT_EQ(link.take_console(), "+1");
}

TEST_F(StubLinkTest, ASilentBoardHasNoStub) { EXPECT_FALSE(link.find_stub(1ms)); }

TEST_F(StubLinkTest, ALostLinkIsAnError) {
  board.reset();
  EXPECT_THROW(link.wait(0ms), link::LinkLost);
}

}  // namespace
}  // namespace hinoki::gdb
