// What the H8/3069F's devices do on their pins, by its hardware manual.

#include <set>

#include "simulator/test_rig.h"

namespace hinoki::simulator {
namespace {

using testing::ElementsAre;

class H8Serial : public H8 {
 protected:
  // SCI2.
  enum Address : std::uint32_t { smr = 0xFFFFC0, brr, scr, tdr, ssr, rdr, scmr };
  /// Of 12,500 bit/s.
  static constexpr Duration bit_time = 80us;

  void open(std::uint8_t mode, std::uint8_t control = 0x30, std::uint8_t rate = 49) {
    write(smr, 1, mode);
    write(brr, 1, rate);
    write(scr, 1, control);
  }
  void clear(std::uint8_t flags) { write(ssr, 1, read(ssr, 1) & ~flags); }
  void send(std::uint8_t byte) {
    write(tdr, 1, byte);
    clear(0x80);
  }
  void type(const LineFormat& format, const std::string& bytes) {
    machine->send("serial2", {.payload = TerminalSettings{format, false, false, false}});
    machine->send("serial2", {.payload = bytes});
  }
};

TEST_F(H8Serial, SendsStartDataParityAndStopBitsOnItsPin) {
  open(0x78);  // 7O2
  probe("PB6");
  machine->open("serial2");
  send(0x85);
  const Duration start = time();
  send(0x7F);
  run(2ms);
  EXPECT_EQ(bits("PB6", start, bit_time, 23), "01010000111011111110111");
  EXPECT_THAT(machine->take("serial2"), ElementsAre(Message{start + 11 * bit_time, "\x05"},
                                                    Message{start + 22 * bit_time, "\x7F"}));
}

TEST_F(H8Serial, ClearingTeCutsAFrameOffAndGivesThePinToThePort) {
  write(0xFEE00A, 1, 0x40);
  open(0);
  machine->open("serial2");
  send(0xFF);
  run(bit_time * 3);
  probe("PB6");
  write(scr, 1, 0);
  run(1ms);
  EXPECT_THAT(levels("PB6"), ElementsAre(Level::high, Level::low));
  EXPECT_THAT(machine->take("serial2"), ElementsAre());
}

TEST_F(H8Serial, TheTerminalsBytesShowOnTheReceivePin) {
  open(0x20);
  probe("PB7");
  machine->send("serial2", {1ms, "1"});
  run(2ms);
  EXPECT_EQ(bits("PB7", 1ms, bit_time, 11), "01000110011");
  EXPECT_EQ(read(rdr, 1), '1');
}

TEST_F(H8Serial, ABadByteReachesRdrWithoutRdrfAndHaltsReception) {
  open(0x20, 0x70);
  type({12500, 8, Parity::odd}, "ab");
  set(ccr, 0);
  reach(handler(60));
  run(2ms);
  EXPECT_EQ(read(ssr, 1), 0x8C);
  EXPECT_EQ(read(rdr, 1), 'a');
  clear(0x08);
  open(0);
  type({12500, 8, Parity::space}, "c");
  run(2ms);
  EXPECT_EQ(read(ssr, 1), 0x94);
  EXPECT_EQ(read(rdr, 1), 'c');
}

TEST_F(H8Serial, ABreakGivesFramingErrorsUntilItEndsAndAGlitchNothing) {
  open(0);
  probe("PB7");
  drive("PB7", Level::low, 100us);
  drive("PB7", Level::floating, 130us);
  drive("PB7", Level::low, 1ms);
  run(1ms);
  EXPECT_EQ(read(ssr, 1), 0x84);
  for (int frames = 0; frames < 2; ++frames) {
    clear(0x10);
    run(1ms);
    EXPECT_EQ(read(ssr, 1), 0x94);
    EXPECT_EQ(read(rdr, 1), 0);
  }
  drive("PB7", Level::floating);
  clear(0x10);
  run(1ms);
  EXPECT_EQ(read(ssr, 1), 0x84);
}

TEST_F(H8Serial, SynchronousModeIsSpiMode3) {
  write(scmr, 1, 0x08);
  open(0x80);  // 100 kHz
  for (const char* const pin : {"PB5", "PB6", "PB7"}) probe(pin);
  send(0xC5);
  const Duration start = time();
  drive("PB7", Level::low, start + 25us);
  drive("PB7", Level::high, start + 75us);
  run(1ms);
  EXPECT_EQ(bits("PB5", start, 5us, 18), "101010101010101011");
  EXPECT_EQ(bits("PB6", start + 5us, 10us, 9), "110001011");
  EXPECT_EQ(read(ssr, 1), 0xC4);
  EXPECT_EQ(read(rdr, 1), 0xC1);
  send(0);
  run(1ms);
  send(0);
  run(1ms);
  EXPECT_EQ(read(ssr, 1), 0x60) << "an overrun blocks sending";
}

class H8Timers : public H8 {
 protected:
  enum Address : std::uint32_t {
    tstr = 0xFFFF60,
    tmdr = 0xFFFF62,
    tolr,
    tisra,
    tisrb,
    tisrc,
    tcr = 0xFFFF78,  // Channel 2.
    tior,
    tcnt,
    gra = tcnt + 2,
    grb = gra + 2,
    padr = 0xFFFFD9,
  };

  Duration start_pwm(std::uint8_t control, unsigned a, unsigned b) {
    write(tstr, 1, 0);
    write(tcr, 1, control);
    write(tcnt, 2, 0);
    write(gra, 2, a);
    write(grb, 2, b);
    write(tmdr, 1, 0x04);
    write(tstr, 1, 0x04);
    return time();
  }
};

TEST_F(H8Timers, PwmIsHighFromMatchAToMatchB) {
  probe("PA6");
  const Duration start = start_pwm(0x20, 79, 19);
  run(22us);
  EXPECT_EQ(bits("PA6", start, 1us, 12), "000010001000");
  start_pwm(0x20, 79, 80);
  run(20us);
  EXPECT_THAT(levels("PA6"), ElementsAre(Level::high));
  start_pwm(0x40, 80, 79);
  run(20us);
  EXPECT_THAT(levels("PA6"), ElementsAre(Level::low));
}

TEST_F(H8Timers, OutputsThatNobodyWatchesEndUpAsWatchedOnesDo) {
  const auto readings = [&](bool watched) {
    start({.model = "aki-h8-3069f"});
    for (const char* const pin : {"PA3", "PA6", "PB2"}) {
      if (watched) probe(pin);
    }
    write(0xFFFF68, 2, 0x2030);  // Channel 0 toggles TIOCB.
    write(0xFFFF6C, 2, 96);
    write(0xFFFF6E, 2, 7);
    start_pwm(0x20, 130, 40);
    write(tstr, 1, 0x05);
    write(0xFFFF94, 1, 12);  // 8-bit timer 2 toggles too.
    write(0xFFFF92, 1, 0x03);
    write(0xFFFF90, 1, 0x09);
    std::vector<std::uint32_t> all;
    for (int step = 1; step < 40; ++step) {
      run(step * 1700ns);
      all.push_back(read(padr, 1) << 8 | read(padr + 1, 1));
    }
    return all;
  };
  const std::vector<std::uint32_t> expected = readings(true);
  EXPECT_EQ(std::set(expected.begin(), expected.end()).size(), 8);
  EXPECT_EQ(readings(false), expected);
}

TEST_F(H8Timers, CapturesTheCountAtTheChosenEdges) {
  probe("PA7");
  write(tcr, 2, 0x4050);  // Falling edges of TIOCB, which clear the counter.
  write(tstr, 1, 0x04);
  drive("PA7", Level::low, 100us);
  drive("PA7", Level::high, 130us);
  drive("PA7", Level::low, 350us);
  run(1ms);
  EXPECT_EQ(read(grb, 2), 5000);
  EXPECT_EQ(read(tisrb, 1), 0x8C);
}

TEST_F(H8Timers, CountsPhasesUpWhenTclkbLeads) {
  probe("PA0");
  probe("PA1");
  write(tmdr, 1, 0x40);
  write(tstr, 1, 0x04);
  const auto turn = [&](const char* first, const char* second) {
    for (const Level level : {Level::low, Level::high}) {
      for (const char* const pin : {first, second}) {
        drive(pin, level);
        run(1us);
      }
    }
    return read(tcnt, 2);
  };
  EXPECT_EQ(turn("PA1", "PA0"), 4);
  EXPECT_EQ(turn("PA0", "PA1"), 0);
  EXPECT_EQ(read(tisrc, 1), 0x88);
  EXPECT_EQ(turn("PA0", "PA1"), 0xFFFC);
  EXPECT_EQ(read(tisrc, 1), 0x8C);
}

TEST_F(H8Timers, BothKindsCountAnExternalClock) {
  probe("PA3");
  write(tcr, 1, 0x17);       // Both edges of TCLKD.
  write(0xFFFF90, 1, 0x06);  // Its falling edges.
  write(tstr, 1, 0x04);
  for (int edge = 0; edge < 5; ++edge) {
    drive("PA3", edge % 2 == 0 ? Level::low : Level::high, 10us * (1 + edge));
  }
  run(1ms);
  EXPECT_EQ(read(tcnt, 2), 5);
  EXPECT_EQ(read(0xFFFF98, 1), 3);
}

TEST_F(H8Timers, Timer8MakesPulsesAndCaptures) {
  probe("PB0");
  probe("PB3");
  write(0xFFFF84, 1, 49);
  write(0xFFFF86, 1, 24);
  write(0xFFFF82, 1, 0x06);  // High on A, low on B.
  write(0xFFFF80, 1, 0x09);
  const Duration start = time();
  write(0xFFFF93, 1, 0x14);  // Timer 3 captures falling edges.
  write(0xFFFF91, 1, 0x01);
  drive("PB3", Level::low, time() + 40us);
  run(1ms);
  EXPECT_EQ(bits("PB0", start, 10us, 6), "001010");
  EXPECT_EQ(read(0xFFFF97, 1), 100);
}

class H8Analogue : public H8 {
 protected:
  enum Address : std::uint32_t { addra = 0xFFFFE0, adcsr = 0xFFFFE8, adcr, dadr0 = 0xFFFF9C };

  void apply(const char* pin, double volts) {
    probe(pin, QueueKind::voltages);
    machine->send(pin, {.payload = Volts{volts}});
  }
};

TEST_F(H8Analogue, ConvertsOneInputIn134States) {
  apply("P75", 1.25);
  set(ccr, 0);
  write(adcsr, 1, 0x65);
  const std::uint64_t start = states();
  EXPECT_THAT(try_write(adcsr, 1, 0x64), FaultsWith("clear ADST first"));
  // The loop's branch may have up to 4 states to go, and entering the handler takes 17.
  EXPECT_NEAR(reach(handler(23)) - start, 134 + 2 + 17, 2);
  EXPECT_EQ(read(adcsr, 1), 0xC5);
  EXPECT_EQ(read(addra + 2, 2), 256 << 6);
}

TEST_F(H8Analogue, ScansWithoutEventsAndLatchesTheLowByte) {
  apply("P70", 9);
  apply("P71", 0.005);
  write(adcsr, 1, 0x31);
  put(code, {sleep});
  EXPECT_EQ(run().reason, StopReason::asleep);
  EXPECT_EQ(peek(addra, 1), 0xFF);
  go(code + 2);
  EXPECT_EQ(read(addra, 1), 0xFF);
  EXPECT_EQ(read(addra + 3, 1), 0xC0) << "the low byte of ADDRA";
  EXPECT_EQ(read(addra + 2, 2), 1 << 6);
  machine->send("P71", {.payload = Volts{2.5}});
  put(code + 2, {spin});
  run(100ms);
  EXPECT_EQ(read(addra + 2, 2), 512 << 6);
}

TEST_F(H8Analogue, Timer8StartsAConversionOfTheDacsOutput) {
  write(dadr0, 1, 0x40);
  write(dadr0 + 2, 1, 0x40);
  write(adcsr, 1, 0x06);
  write(adcr, 1, 0x80);
  write(0xFFFF82, 1, 0x10);
  write(0xFFFF80, 1, 0x01);
  run(100us);
  EXPECT_EQ(read(adcsr, 1), 0x06);
  run(20us);
  EXPECT_EQ(read(addra + 4, 2), 256 << 6);
}

}  // namespace
}  // namespace hinoki::simulator
