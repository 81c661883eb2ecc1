#include "simulator/parts/eeprom.h"
#include "simulator/parts/wire.h"
#include "simulator/test_rig.h"

namespace hinoki::simulator {
namespace {

using testing::ElementsAre;

class Nrf51 : public Microbit {
 protected:
  enum Block : std::uint32_t {
    clock = 0x40000000,
    uart = 0x40002000,
    twi = 0x40003000,
    spi = 0x40004000,
    gpiote = 0x40006000,
    adc = 0x40007000,
    timer0 = 0x40008000,
    timer1 = 0x40009000,
    rtc = 0x4000B000,
    rng = 0x4000D000,
    wdt = 0x40010000,
    nvmc = 0x4001E000,
    ppi = 0x4001F000,
    gpio = 0x50000000,
  };

  /// Whether an event has happened. Clears it.
  bool took(std::uint32_t event) {
    const bool happened = word(event) != 0;
    store(event, 0);
    return happened;
  }
  std::uint32_t count_of(std::uint32_t timer) {
    store(timer + 0x4C, 1);
    return word(timer + 0x54C);
  }
  void route(unsigned channel, std::uint32_t event, std::uint32_t task) {
    store(ppi + 0x510 + 8 * channel, event);
    store(ppi + 0x514 + 8 * channel, task);
    store(ppi + 0x504, 1U << channel);
  }
  void open_uart(std::uint32_t tx, std::uint32_t rx, std::uint32_t config = 0) {
    store(uart + 0x50C, tx);
    store(uart + 0x514, rx);
    store(uart + 0x524, 0x01D7E000);
    store(uart + 0x56C, config);
    store(uart + 0x500, 4);
    store(uart, 1);
    store(uart + 8, 1);
  }
  void open_twi() {
    Board& board = machine->board();
    board.add(Eeprom({board.pin("P0.30"), board.pin("P0.00"), 0x50, false},
                     Cells::Bytes{0x11, 0x22, 0x33, 0x44}, 4));
    store(twi + 0x508, 0);
    store(twi + 0x50C, 30);
    store(twi + 0x524, 0x01980000);
    store(twi + 0x588, 0x50);
    store(twi + 0x500, 5);
  }
};

TEST_F(Nrf51, TheUartSendsWithParityOnThePinThatItSelects) {
  probe("P0.03");
  EXPECT_THAT(try_write(uart + 0x51C, 4, 1), FaultsWith("before ENABLE"));
  open_uart(3, 2, 0xE);
  store(uart + 0x51C, 0x31);
  const Duration start = time();
  EXPECT_THAT(try_write(uart + 0x51C, 4, 1), FaultsWith("before TXDRDY"));
  run(90us);
  EXPECT_FALSE(took(uart + 0x11C));
  run(10us);
  EXPECT_TRUE(took(uart + 0x11C));
  EXPECT_EQ(bits("P0.03", start, 8680ns, 12), "010001100111");
  EXPECT_EQ(machine->take_console(), "");
}

TEST_F(Nrf51, TheUartHoldsSixBytesAndReportsErrors) {
  open_uart(24, 25);
  machine->send("serial0", {.payload = TerminalSettings{.patient = false}});
  machine->send_console("abcdefg");
  run(1ms);
  EXPECT_TRUE(took(uart + 0x124));
  EXPECT_EQ(word(uart + 0x480), 1);
  std::string received;
  while (took(uart + 0x108)) received += static_cast<char>(word(uart + 0x518));
  EXPECT_EQ(received, "abcdeg");
  store(uart + 0x480, 1);
  probe("P0.25");
  drive("P0.25", Level::low);
  run(1ms);
  EXPECT_EQ(word(uart + 0x480), 0xC) << "a break";
}

TEST_F(Nrf51, ATimerCountsMicrosecondsAndPauses) {
  store(timer1 + 0x540, 1000);
  store(timer1 + 0x304, 1 << 16);
  store(iser, 1 << 9);
  store(timer1, 1);
  const std::uint64_t start = states();
  EXPECT_NEAR(reach(handler(25)) - start, 16'000 + 16 + 1, 1);
  run(65536us);
  store(timer1 + 4, 1);
  run(1ms);
  EXPECT_EQ(count_of(timer1), 1001) << "it has 16 bits";
  store(timer1 + 0x508, 3);
  EXPECT_THAT(try_write(timer1, 4, 1), FaultsWith("only TIMER0"));
}

TEST_F(Nrf51, ATimerThatNobodyWatchesClearsItselfOnTime) {
  store(timer0 + 0x540, 700);
  store(timer0 + 0x544, 701);
  store(timer0 + 0x200, 1);
  store(timer0, 1);
  run(100ms);
  EXPECT_EQ(count_of(timer0), 100'000 % 700);
  EXPECT_TRUE(took(timer0 + 0x140));
  EXPECT_FALSE(took(timer0 + 0x144));
}

TEST_F(Nrf51, AForcedTickJumpsToTheMatchButNeverRoundTheClock) {
  store(timer0 + 0x508, 3);
  store(timer0 + 0x540, 1000);
  store(timer0 + 0x304, 1 << 16);
  store(timer0, 1);
  EXPECT_EQ(machine->tick_interrupt(), 24);
  machine->force_tick();
  EXPECT_EQ(count_of(timer0), 1000);
  run(10us);
  EXPECT_TRUE(took(timer0 + 0x140));
  machine->force_tick();
  EXPECT_NEAR(count_of(timer0), 1011, 1);
}

TEST_F(Nrf51, ThePpiMakesPwmOfATimerAndMeasuresIt) {
  probe("P0.03");
  machine->board().add(Wire(machine->board().pin("P0.03"), machine->board().pin("P0.02")));
  store(gpiote + 0x510, 0x130303);  // Toggles P0.03, from high.
  store(gpiote + 0x514, 0x020201);  // Senses a fall of P0.02.
  store(timer1 + 0x540, 40);
  store(timer1 + 0x544, 10);
  store(timer1 + 0x200, 1);
  route(0, timer1 + 0x140, gpiote);
  route(1, timer1 + 0x144, gpiote);
  route(2, gpiote + 0x104, timer1 + 0x48);
  store(timer1, 1);
  const Duration start = time();
  run(100us);
  EXPECT_EQ(bits("P0.03", start, 10us, 10), "1000100010");
  EXPECT_EQ(word(timer1 + 0x548), 10);
  store(ppi + 0x800, 3);
  store(ppi + 4, 1);
  EXPECT_EQ(word(ppi + 0x504), 4);
  run(100us);
  EXPECT_THAT(levels("P0.03"), ElementsAre());
}

TEST_F(Nrf51, APpiChannelSeesNoEventFromBeforeItWasEnabled) {
  store(timer1 + 0x540, 10);
  store(timer1, 1);
  run(1ms);
  route(0, timer1 + 0x140, timer0);
  run(1ms);
  EXPECT_EQ(count_of(timer0), 0);
  run(65ms);
  EXPECT_NE(count_of(timer0), 0);
}

TEST_F(Nrf51, PinsHavePullsOpenDrainsAndSense) {
  probe("P0.01");
  store(gpio + 0x704, 0x60D);  // An open drain with a pull-up.
  store(gpio + 0x508, 2);
  EXPECT_EQ(word(gpio + 0x510), 2) << "the other pins' buffers are off";
  drive("P0.01", Level::low);
  EXPECT_EQ(word(gpio + 0x510), 0);

  probe("P0.17");
  probe("P0.26");
  store(gpio + 0x744, 0x30000);
  store(gpio + 0x768, 0x30000);
  EXPECT_FALSE(took(gpiote + 0x17C));
  drive("P0.17", Level::low);
  EXPECT_TRUE(took(gpiote + 0x17C));
  drive("P0.26", Level::low);
  EXPECT_FALSE(took(gpiote + 0x17C)) << "DETECT was high already";
}

TEST_F(Nrf51, TheAdcScalesItsInputAndItsReference) {
  probe("P0.03", QueueKind::voltages);
  machine->send("P0.03", {.payload = Volts{0.825}});
  store(adc + 0x500, 1);
  store(adc + 0x504, 0x106A);
  store(adc, 1);
  run(66us);
  EXPECT_EQ(word(adc + 0x400), 1);
  run(2us);
  EXPECT_TRUE(took(adc + 0x100));
  EXPECT_EQ(word(adc + 0x508), 256);
  store(adc + 0x504, 0x18);  // A third of the supply, against 1.2 V, in 8 bits.
  store(adc, 1);
  run(20us);
  EXPECT_EQ(word(adc + 0x508), 234);
}

TEST_F(Nrf51, TheTwiWritesAnAddressAndReadsFromThere) {
  open_twi();
  store(twi + 8, 1);
  for (const std::uint32_t byte : {0, 1}) {
    store(twi + 0x51C, byte);
    run(200us);
    EXPECT_TRUE(took(twi + 0x11C));
  }
  store(twi + 0x200, 1);
  store(twi, 1);
  run(1ms);
  EXPECT_TRUE(took(twi + 0x108));
  EXPECT_EQ(word(twi + 0x518), 0x22);
  run(1ms);
  EXPECT_FALSE(took(twi + 0x108)) << "it is suspended";
  store(twi + 0x200, 2);
  store(twi + 0x20, 1);
  run(1ms);
  EXPECT_EQ(word(twi + 0x518), 0x33);
  run(30us);
  EXPECT_TRUE(took(twi + 0x104));
  EXPECT_EQ(word(twi + 0x4C4), 0);
}

TEST_F(Nrf51, TheTwiWaitsForAHeldClockAndReportsASilentAddress) {
  open_twi();
  probe("P0.00");
  store(twi + 0x588, 0x51);
  store(twi + 8, 1);
  drive("P0.00", Level::low, time() + 20us);
  run(1ms);
  EXPECT_FALSE(took(twi + 0x124));
  drive("P0.00", Level::floating);
  run(100us);
  EXPECT_TRUE(took(twi + 0x124));
  EXPECT_EQ(word(twi + 0x4C4), 2);
  store(twi + 0x14, 1);
  run(20us);
  EXPECT_TRUE(took(twi + 0x104));
  store(twi + 0xFFC, 0);
  EXPECT_EQ(word(twi + 0x500), 0);
}

TEST_F(Nrf51, TheSpiBuffersASecondByte) {
  probe("P0.23");
  probe("P0.21");
  machine->board().add(Wire(machine->board().pin("P0.21"), machine->board().pin("P0.22")));
  store(spi + 0x508, 23);
  store(spi + 0x50C, 21);
  store(spi + 0x510, 22);
  store(spi + 0x524, 0x02000000);
  store(spi + 0x500, 1);
  store(spi + 0x51C, 0xC5);
  const Duration start = time();
  store(spi + 0x51C, 0x3A);
  EXPECT_THAT(try_write(spi + 0x51C, 4, 0), FaultsWith("a byte was lost"));
  run(200us);
  EXPECT_EQ(bits("P0.23", start, 4us, 6), "010101");
  EXPECT_EQ(bits("P0.21", start, 8us, 16), "1100010100111010");
  for (const std::uint32_t byte : {0xC5, 0x3A}) {
    EXPECT_TRUE(took(spi + 0x108));
    EXPECT_EQ(word(spi + 0x518), byte);
  }
  EXPECT_FALSE(took(spi + 0x108));
}

TEST_F(Nrf51, TheRtcNeedsTheSlowClock) {
  store(rtc + 0x508, 327);
  store(rtc + 0x540, 3);
  store(rtc + 0x304, 1 << 16);
  store(iser, 1 << 11);
  store(rtc, 1);
  run(50ms);
  EXPECT_EQ(word(rtc + 0x504), 0);
  store(clock + 8, 1);
  const std::uint64_t start = states();
  EXPECT_NEAR(reach(handler(27)) - start, 6400 + 3 * 328 * 16e6 / 32768, 500);
  EXPECT_FALSE(took(rtc + 0x100)) << "TICK is not enabled";
}

TEST_F(Nrf51, TheRandomGeneratorRepeatsUnlessItHasItsShortcut) {
  store(rng, 1);
  run(167us);
  const std::uint32_t first = word(rng + 0x508);
  store(rng + 0x200, 1);
  run(167us);
  EXPECT_TRUE(took(rng + 0x100));
  EXPECT_NE(word(rng + 0x508), first);
  run(1ms);
  EXPECT_FALSE(took(rng + 0x100));
}

TEST_F(Nrf51, TheWatchdogOutlivesAResetByTheProgram) {
  store(wdt + 0x504, 327);
  store(wdt + 0x508, 3);
  store(wdt, 1);
  run(5ms);
  store(wdt + 0x600, 0x6E524635);
  store(wdt + 0x604, 0x6E524635);
  const Duration fed = time();
  run(5ms);
  store(wdt + 0x600, 0x6E524635);
  store(wdt + 0x504, 100'000);
  EXPECT_TRUE(try_write(0xE000ED0C, 4, 0x05FA0004).intended);
  EXPECT_EQ(run().reason, StopReason::reset);
  EXPECT_NEAR((time() - fed) / 1us, 10'000, 31);
  EXPECT_EQ(word(clock + 0x400), 6) << "RESETREAS";
  EXPECT_EQ(word(wdt + 0x400), 0);
}

TEST_F(Nrf51, FlashTakesZerosAndStallsTheCpu) {
  constexpr std::uint32_t page = 0x3FC00;
  put(page - 4, {0, 0, 0x0FFF});
  EXPECT_THAT(try_write(page, 4, 0), FaultsWith("does not allow"));
  store(nvmc + 0x504, 1);
  EXPECT_THAT(try_write(page, 2, 0), FaultsWith("needs 32"));
  store(page, 0x12345678);
  EXPECT_EQ(word(page), 0x12340678);
  store(nvmc + 0x504, 2);
  const Duration start = time();
  store(nvmc + 0x508, page);
  EXPECT_EQ((time() - start) / 100us, 223);
  EXPECT_THAT((std::array{word(page - 4), word(page)}), ElementsAre(0, 0xFFFFFFFF));

  store(nvmc + 0x504, 1);
  machine->board().power().fail_in_write(1, Tear::torn);
  EXPECT_TRUE(try_write(page, 4, 0).power_lost);
  machine->cut_power();
  EXPECT_THAT(word(page), testing::AllOf(testing::Ne(0), testing::Ne(0xFFFFFFFF)));
}

}  // namespace
}  // namespace hinoki::simulator
