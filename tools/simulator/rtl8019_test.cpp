// The Ethernet controller, driven by the CPU's own accesses as its data sheet describes.

#include "simulator/test_rig.h"

namespace hinoki::simulator {
namespace {

class Ethernet : public H8 {
 protected:
  enum Offset : std::uint8_t { cr = 0, bnry = 3, tsr = 4, isr = 7, rsr = 12, port = 16 };
  static inline const std::string own{"\x02\x00\x00\x30\x69\x01", 6};
  static inline const std::string everybody = std::string(6, '\xFF');

  Ethernet() {
    write(0xFEE000, 1, 0x1F);  // P1DDR
    write(0xFEE007, 1, 0x08);  // P8DDR
    machine->open("ethernet");
  }

  std::uint32_t in(unsigned offset) { return read(0x200000 + offset, 1); }
  void out(std::initializer_list<std::pair<unsigned, unsigned>> writes) {
    for (const auto& [offset, value] : writes) write(0x200000 + offset, 1, value);
  }
  void set_up(unsigned filter = 0x04) {
    out({{cr, 0x21}, {14, 0x48}, {12, filter}, {1, 0x46}, {2, 0x60}, {bnry, 0x46}, {isr, 0xFF}});
    out({{cr, 0x61}, {7, 0x47}});
    for (unsigned index = 0; index < 6; ++index) out({{1 + index, own[index]}});
    out({{cr, 0x22}, {13, 0}});
  }
  void begin(unsigned command, unsigned address, unsigned count) {
    out({{10, count & 0xFF},
         {11, count >> 8},
         {8, address & 0xFF},
         {9, address >> 8},
         {cr, command}});
  }
  std::string fetch(unsigned address, unsigned count) {
    begin(0x0A, address, count);
    std::string bytes;
    while (bytes.size() < count) bytes += static_cast<char>(in(port));
    return bytes;
  }
  std::uint32_t curr() {
    out({{cr, 0x62}});
    const std::uint32_t page = in(7);
    out({{cr, 0x22}});
    return page;
  }
  static std::string frame(const std::string& destination, std::size_t size = 60) {
    std::string bytes = destination;
    while (bytes.size() < size) bytes += static_cast<char>(bytes.size() % 251);
    return bytes;
  }
  /// Gives whether the frame was stored.
  bool arrive(const std::string& bytes) {
    const std::uint32_t before = curr();
    machine->send("ethernet", {.payload = bytes});
    run(10ms);
    return curr() != before;
  }
  void transmit(const std::string& bytes) {
    begin(0x12, 0x4000, bytes.size());
    for (const char byte : bytes) out({{port, byte & 0xFF}});
    out({{4, 0x40}, {5, bytes.size() & 0xFF}, {6, bytes.size() >> 8}, {cr, 0x26}});
  }
  bool interrupts() { return (read(0xFFFFD8, 1) & 0x20) == 0; }  // P95
};

TEST_F(Ethernet, NeedsItsPinsAndRepeatsThroughItsArea) {
  EXPECT_EQ(read(0x3FFFEA, 2), 0x5070);
  const std::uint64_t before = states();
  in(cr);
  EXPECT_EQ(states() - before, 2 + 6);
  write(0xFEE007, 1, 0);
  EXPECT_THAT(try_read(0x200000, 1), FaultsWith("P8DDR does not drive CS1"));
}

TEST_F(Ethernet, GivesItsAddressDoubled) {
  const std::string prom = fetch(0, 32);
  for (unsigned index = 0; index < 12; ++index) EXPECT_EQ(prom[index], own[index / 2]);
  EXPECT_EQ(prom.substr(28), "WWWW");
  EXPECT_EQ(in(isr)&0x40, 0x40);
}

TEST_F(Ethernet, LetsItsEepromBeReadAndWritten) {
  out({{cr, 0xE1}});
  const auto exchange = [&](std::uint32_t bits, unsigned count) {
    std::uint32_t answer = 0;
    out({{1, 0x80}});
    while (count-- != 0) {
      const unsigned pins = 0x88 | (bits >> count & 1) << 1;
      out({{1, pins}, {1, pins | 4}});
      answer = answer << 1 | (in(1) & 1);
    }
    return answer & 0x1FFFF;
  };
  EXPECT_EQ(exchange(0x184 << 16, 25), 0x0169);
  exchange(0x144 << 16 | 0xBEEF, 25);
  EXPECT_EQ(exchange(0x184 << 16, 25), 0x0169);
  exchange(0x130, 9);
  exchange(0x144 << 16 | 0xBEEF, 25);
  out({{1, 0x40}, {cr, 0x21}});
  EXPECT_EQ(fetch(8, 4), "\xEF\xEF\xBE\xBE");
}

TEST_F(Ethernet, StoresAFrameBehindItsHeaderAndInterrupts) {
  set_up();
  ASSERT_TRUE(arrive(frame(own, 249)));
  EXPECT_EQ(fetch(0x4700, 253), std::string("\x01\x49\xFD\x00", 4) + frame(own, 249));
  EXPECT_FALSE(interrupts());
  out({{15, 0x01}});
  EXPECT_TRUE(interrupts());
  out({{isr, 0x01}});
  EXPECT_FALSE(interrupts());
}

TEST_F(Ethernet, FiltersByAddressAndSize) {
  const std::string group{"\x01\x00\x5E\x00\x00\x01", 6};
  const std::string other = "\x02other";
  set_up(0x08);
  for (const std::string& refused :
       {frame(everybody), frame(group), frame(other), frame(own, 59)}) {
    EXPECT_FALSE(arrive(refused));
  }
  out({{cr, 0x62}, {8 + 31 / 8, 1 << 31 % 8}, {cr, 0x22}, {12, 0x1E}});
  for (const std::string& taken : {frame(other), frame(own, 59), frame(everybody), frame(group)}) {
    EXPECT_TRUE(arrive(taken));
  }
  EXPECT_EQ(in(rsr), 0x21);
  out({{13, 0x02}});
  EXPECT_FALSE(arrive(frame(own)));
}

TEST_F(Ethernet, OverflowsAtTheBoundaryAndWrapsOnceThatMoves) {
  set_up();
  for (int count = 0; count < 4; ++count) ASSERT_TRUE(arrive(frame(own, 1514)));
  EXPECT_FALSE(arrive(frame(own, 1514)));
  EXPECT_EQ(in(isr), 0x91);
  EXPECT_EQ(in(rsr), 0x10);
  EXPECT_EQ(in(15), 1);
  EXPECT_EQ(in(15), 0);
  EXPECT_EQ(fetch(0x4704, 1514), frame(own, 1514));
  out({{bnry, 0x4C}});
  EXPECT_EQ(in(isr)&0x80, 0);
  ASSERT_TRUE(arrive(frame(own, 1514)));
  EXPECT_EQ(curr(), 0x4B);
  EXPECT_EQ(fetch(0x5F04, 1514), frame(own, 1514));
}

TEST_F(Ethernet, FreesAFrameByTheCommandSendPacket) {
  set_up();
  out({{bnry, 0x47}});
  ASSERT_TRUE(arrive(frame(own)));
  out({{11, 0x0F}, {cr, 0x1A}});
  for (int count = 0; count < 64; ++count) in(port);
  EXPECT_EQ(in(bnry), 0x48);
}

TEST_F(Ethernet, SendsAtTenMegabits) {
  set_up();
  transmit(frame(everybody, 101));
  const Duration began = machine->counters().time;
  EXPECT_EQ(in(cr)&0x04, 0x04);
  run(1ms);
  EXPECT_THAT(machine->take("ethernet"),
              testing::ElementsAre(Message{began + 100us, frame(everybody, 101)}));
  EXPECT_EQ(in(cr)&0x04, 0);
  EXPECT_EQ(in(tsr), 0x03);
  EXPECT_EQ(in(isr), 0x42);
}

TEST_F(Ethernet, ForgetsAFrameThatHadNotBegunWhenItStops) {
  set_up();
  machine->send("ethernet", {.payload = frame(own, 1514)});
  run(1us);
  transmit(frame(everybody));
  out({{cr, 0x21}});
  run(5ms);
  EXPECT_EQ(in(isr), 0xC0);
  EXPECT_TRUE(machine->take("ethernet").empty());
}

TEST_F(Ethernet, RunsOnThroughAResetOfTheCpuButNotOfItsOwn) {
  set_up();
  out({{15, 0x01}});
  machine->board().reset(ResetKind::watchdog);
  write(0xFEE000, 1, 0x1F);
  write(0xFEE007, 1, 0x08);
  ASSERT_TRUE(arrive(frame(own)));
  EXPECT_TRUE(interrupts());
  in(0x1F);
  EXPECT_FALSE(interrupts());
  EXPECT_EQ(in(cr), 0x21);
  EXPECT_EQ(in(isr), 0x80);
}

TEST_F(Ethernet, ShowsThatTheCableIsOut) {
  set_up();
  machine->send("ethernet.link", {.payload = Level::low});
  EXPECT_FALSE(arrive(frame(own)));
  out({{cr, 0xE2}});
  EXPECT_EQ(in(3), 0x04);
}

TEST_F(Ethernet, StopsTheRunIfTheRingLiesOutsideTheBuffer) {
  set_up();
  out({{2, 0xC0}});
  machine->send("ethernet", {.payload = frame(own)});
  EXPECT_THAT(run(), FaultsWith("PSTOP 0xc0"));
}

}  // namespace
}  // namespace hinoki::simulator
