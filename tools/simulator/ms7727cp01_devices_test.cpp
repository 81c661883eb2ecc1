// The SH7727's serial ports, clock and converters, and the board's UART and flash.

#include "simulator/test_rig.h"

namespace hinoki::simulator {
namespace {

using testing::ElementsAre;

TEST_F(Sh, TheUartsErrorsBelongToTheNextByteToBeRead) {
  constexpr std::uint32_t rhr = 0xBB000000;
  constexpr std::uint32_t lsr = rhr + 10;
  write(rhr + 6, 2, 0x2B);  // A parity bit of 1.
  write(rhr + 4, 2, 0x01);
  write(rhr + 2, 2, 0x04);
  machine->send("serial1",
                {.payload = TerminalSettings{{{115200, 8, Parity::even}}, false, true, false}});
  machine->send_console("\x01\x03");
  probe("RXDB");
  drive("RXDB", Level::low, 1ms);
  drive("RXDB", Level::floating, 2ms);
  run(3ms);
  EXPECT_EQ(read(lsr, 2), 0xE1);
  EXPECT_EQ(read(rhr, 2), 1);
  EXPECT_EQ(read(rhr + 4, 2), 0xC6);
  EXPECT_EQ(read(lsr, 2), 0xE5);
  EXPECT_EQ(read(rhr, 2), 3);
  EXPECT_EQ(read(lsr, 2), 0xFD) << "a break";
  EXPECT_EQ(read(rhr, 2), 0);
  EXPECT_EQ(read(lsr, 2), 0x60);
}

TEST_F(Sh, TheUartSendsFramesAndBreaksOnItsPin) {
  probe("TXDB");
  write(0xBB000000, 2, 'A');
  const Duration start = time();
  run(100us);
  write(0xBB000006, 2, 0x43);
  run(100us);
  EXPECT_EQ(bits("TXDB", start, 8681ns, 14), "01000001011100");
}

TEST_F(Sh, TheSciRunsOnThePeripheralClock) {
  probe("SCPT0");
  write(0xFFFFFE82, 1, 74);  // 10,000 bit/s
  write(0xFFFFFE84, 1, 0x70);
  write(0xFFFFFEE4, 2, 0x0010);
  write(0xFFFFFE86, 1, 0x0F);
  write(0xFFFFFE88, 1, read(0xFFFFFE88, 1) & 0x7F);
  const Duration start = time();
  machine->send("serial3", {1ms, "x"});
  mask(0);
  reach(interrupt_handler);
  EXPECT_EQ(peek(intevt2, 4), 0x500);
  EXPECT_EQ(read(0xFFFFFE8A, 1), 'x');
  EXPECT_EQ(bits("SCPT0", start, 100us, 10), "0111100001");
}

class ShScif : public Sh {
 protected:
  enum Address : std::uint32_t {
    smr = 0xA4000150,
    brr = smr + 2,
    scr = smr + 4,
    tdr = smr + 6,
    ssr = smr + 8,
    rdr = smr + 10,
    fcr = smr + 12,
    fdr = smr + 14,
  };

  ShScif() {
    write(brr, 1, 74);  // A frame takes 1 ms.
    write(fcr, 1, 0x60);
    write(scr, 1, 0x70);
    write(0xA400001A, 2, 0x0010);
  }
  void clear(unsigned flags) { write(ssr, 2, read(ssr, 2) & ~flags); }
};

TEST_F(ShScif, SendsFromItsFifo) {
  machine->open("serial2");
  EXPECT_EQ(read(ssr, 2), 0x60);
  for (int count = 0; count < 17; ++count) write(tdr, 1, 'a' + count);
  EXPECT_THAT(try_write(tdr, 1, 0), FaultsWith("a byte was lost"));
  clear(0x60);
  run(13500us);
  EXPECT_EQ(read(fdr, 2), 0x0300);
  EXPECT_EQ(read(ssr, 2), 0x00);
  run(1ms);
  EXPECT_EQ(read(ssr, 2), 0x20);
  run(3ms);
  EXPECT_EQ(read(ssr, 2), 0x60);
  EXPECT_EQ(machine->take("serial2").size(), 17);
}

TEST_F(ShScif, InterruptsAtItsTriggerOrAfter15IdleBits) {
  machine->send("serial2", {1ms, "abcd"});
  machine->send("serial2", {6ms, "e"});
  mask(0);
  EXPECT_NEAR(static_cast<double>(reach(interrupt_handler)) / 96, 4950, 1);
  EXPECT_EQ(peek(intevt2, 4), 0x920);
  clear(0x02);
  EXPECT_EQ(read(ssr, 2), 0x62) << "the FIFO is still at its trigger";
  for (const char expected : {'a', 'b', 'c', 'd'}) EXPECT_EQ(read(rdr, 1), expected);
  clear(0x02);
  go(code);
  mask(0);
  EXPECT_NEAR(static_cast<double>(reach(interrupt_handler)) / 96, 6950 + 1500, 1);
  EXPECT_EQ(read(ssr, 2), 0x61);
}

TEST_F(ShScif, CountsErrorsAndGoesOnReceiving) {
  write(smr, 1, 0x20);
  machine->send("serial2",
                {.payload = TerminalSettings{{{0, 8, Parity::mark}}, false, false, false}});
  machine->send("serial2", {.payload = "\x03\x01\x05"});
  run(4ms);
  EXPECT_EQ(read(ssr, 2), 0x20E4);
  read(rdr, 1);
  EXPECT_EQ(read(ssr, 2), 0x10E0);
}

class ShClock : public Sh {
 protected:
  static constexpr std::uint32_t r64cnt = 0xFFFFFEC0;
  static constexpr std::uint32_t rcr1 = 0xFFFFFEDC;
  static constexpr std::uint32_t rcr2 = 0xFFFFFEDE;
  /// Year, month, day, weekday, hour, minute and second, in BCD.
  using Date = std::uint64_t;

  void set_date(Date date) {
    write(rcr2, 1, 0x02);
    for (unsigned place = 1; place <= 7; ++place, date >>= 8)
      write(r64cnt + 2 * place, 1, date & 0xFF);
    write(rcr2, 1, 0x09);
  }
  Date date_after(Duration span) {
    put(code, {sleep});
    go(code);
    machine->run({.time = span, .through_sleep = true});
    Date date = 0;
    for (unsigned place = 7; place >= 1; --place) date = date << 8 | peek(r64cnt + 2 * place, 1);
    return date;
  }
};

TEST_F(ShClock, KeepsTheCalendarThroughResets) {
  set_date(0x24'02'28'06'23'59'59);
  EXPECT_EQ(date_after(1510ms), 0x24'02'29'00'00'00'00);
  EXPECT_EQ(peek(r64cnt, 1), 65);
  EXPECT_EQ(peek(rcr1, 1), 0x80);
  machine->start_at(code);
  EXPECT_EQ(date_after(24h), 0x24'03'01'01'00'00'00);
  go(code + 2);
  set_date(0x99'12'31'05'23'59'09);
  EXPECT_EQ(date_after(51001ms), 0x00'01'01'06'00'00'00);
}

TEST_F(ShClock, InterruptsAtItsAlarmAndPeriod) {
  put(code, {sleep});
  write(ipra, 2, 0x0001);
  set_date(0x24'01'01'01'00'00'00);
  write(0xFFFFFED2, 1, 0x82);
  write(rcr1, 1, 0x08);
  mask(0);
  machine->add_breakpoint(interrupt_handler);
  run(1h);
  EXPECT_EQ(time() / 1ms, 120'000);
  EXPECT_EQ(peek(intevt2, 4), 0x480);
  write(rcr1, 1, 0);
  write(rcr2, 1, 0x49);
  go(code);
  mask(0);
  run(1h);
  EXPECT_EQ(time() / 1ms, 120'250);
  EXPECT_EQ(peek(intevt2, 4), 0x4A0);
}

TEST_F(Sh, ConvertsAGroupOfInputsOnce) {
  constexpr std::uint32_t adcsr = 0xA4000090;
  write(0xA40000A2, 1, 0x81);
  write(0xA40000A4, 1, 0x80);
  write(adcsr, 1, 0x36);
  run(66us);
  EXPECT_EQ(read(adcsr, 1), 0x36);
  run(1us);
  EXPECT_EQ(read(adcsr, 1), 0x96);
  EXPECT_EQ(read(0xA4000088, 1), 0x81) << "AN6 is DA1";
  EXPECT_THAT(try_write(adcsr, 1, 0x21), FaultsWith("no input AN1"));
}

TEST_F(Sh, PortPinsRequestPintsByLevel) {
  probe("PTF3");
  write(0xA4000014, 2, 1 << 11);
  EXPECT_EQ(read(0xA4000004, 1), 0);
  drive("PTF3", Level::low);
  EXPECT_EQ(read(0xA4000004, 1), 0x40);
}

class ShFlash : public Sh {
 protected:
  static constexpr std::uint32_t flash = 0xA0000000;
  static constexpr std::uint32_t sector = flash + 0x7E0000;

  void unlock() {
    write(flash + 0xAAA, 2, 0xAA);
    write(flash + 0x554, 2, 0x55);
  }
  void command(unsigned code_of_it) {
    unlock();
    write(flash + 0xAAA, 2, code_of_it);
  }
};

TEST_F(ShFlash, ProgramsOnlyZerosAndTogglesMeanwhile) {
  put(sector, {0x0FFF});
  EXPECT_EQ(read(sector, 2), 0x0FFF);
  machine->push_snapshot();
  command(0xA0);
  write(sector, 2, 0x1234);
  EXPECT_EQ(read(sector, 2), 0xC0);
  EXPECT_EQ(read(sector, 2), 0x80);
  EXPECT_THAT(try_write(sector, 2, 0xF0), FaultsWith("while it is busy"));
  run(16us);
  EXPECT_EQ(read(sector, 2), 0x0234);
  machine->restore_snapshot();
  EXPECT_EQ(read(sector, 2), 0x0FFF);
}

TEST_F(ShFlash, ErasesASectorWhileOtherBanksRunCode) {
  for (const std::uint32_t address : {sector - 2, sector, sector + 0xFFFE}) put(address, {0});
  put(flash + 0x6FFFFA, {nop, nop, sleep, nop});
  command(0x80);
  unlock();
  write(sector + 8, 2, 0x30);
  go(flash + 0x6FFFFA);
  EXPECT_EQ(run(1s).reason, StopReason::limit);
  go(flash + 0x700002);
  EXPECT_THAT(run(), FaultsWith("while that is busy"));
  go(code);
  run(25ms);
  EXPECT_THAT((std::array{read(sector - 2, 2), read(sector, 2), read(sector + 0xFFFE, 2)}),
              ElementsAre(0, 0xFFFF, 0xFFFF));
}

TEST_F(ShFlash, APowerCutLeavesAWordHalfProgrammed) {
  machine->board().power().fail_in_write(1, Tear::torn);
  command(0xA0);
  EXPECT_TRUE(try_write(sector, 2, 0).power_lost);
  machine->cut_power();
  EXPECT_THAT(peek(sector, 2), testing::AllOf(testing::Ne(0), testing::Ne(0xFFFF)));
}

TEST_F(ShFlash, AnswersACfiQuery) {
  write(flash + 0xAA, 2, 0x98);
  EXPECT_EQ(read(flash + 0x20, 2), 'Q');
  write(flash, 2, 0xF0);
  EXPECT_EQ(read(flash + 0x20, 2), 0xFFFF);
  EXPECT_THAT(try_write(flash, 2, 1), FaultsWith("not part of a command"));
}

}  // namespace
}  // namespace hinoki::simulator
