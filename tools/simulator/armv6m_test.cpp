// What the comparison with QEMU cannot show of the Cortex-M0: cycles, sleep, lines and lockups.

#include "simulator/test_rig.h"

namespace hinoki::simulator {
namespace {

class CortexM0 : public Microbit {
 protected:
  static constexpr std::uint32_t scr = 0xE000ED10;
  /// TIMER0's first event, which drives IRQ 8 once `enable_line` has run.
  static constexpr std::uint32_t line = 0x40008140;

  void enable_line() { store(0x40008304, 1 << 16); }
  std::uint64_t cycles_of(Words words) {
    const std::uint64_t before = states();
    EXPECT_EQ(execute(words).message, "");
    return states() - before;
  }
};

TEST_F(CortexM0, TakesTheCyclesOfItsReferenceManual) {
  set(1, 0x20001000);
  set(lr, code + 1);
  EXPECT_EQ(cycles_of({0x1880}), 1) << "adds";
  EXPECT_EQ(cycles_of({0x4350}), 1) << "muls";
  EXPECT_EQ(cycles_of({0x6808}), 2) << "ldr";
  EXPECT_EQ(cycles_of({0xC11C}), 1 + 3) << "stmia";
  EXPECT_EQ(cycles_of({0xB530}), 1 + 3) << "push {r4, r5, lr}";
  EXPECT_EQ(cycles_of({0xBD30}), 4 + 2) << "pop {r4, r5, pc}";
  set(xpsr, 0x41000000);
  EXPECT_EQ(cycles_of({0xD000}), 3) << "beq";
  EXPECT_EQ(cycles_of({0xD100}), 1) << "bne";
  EXPECT_EQ(cycles_of({0x46F7}), 3) << "mov pc, lr";
  EXPECT_EQ(cycles_of({bx_lr}), 3);
  EXPECT_EQ(cycles_of({0xF000, 0xF800}), 4) << "bl";
  EXPECT_EQ(cycles_of({0xF3EF, 0x8010}), 4) << "mrs";
  store(iser, 1);
  store(ispr, 1);
  const std::uint64_t pended = states();
  EXPECT_EQ(reach(handler(16)) - pended, 16);
}

TEST_F(CortexM0, APulseStaysPendingAndALevelComesAgain) {
  enable_line();
  store(line, 1);
  store(icpr, 1 << 8);
  EXPECT_EQ(word(ispr), 1 << 8) << "the line is still active";
  store(line, 0);
  EXPECT_EQ(word(ispr), 1 << 8) << "the NVIC remembers it";
  store(icpr, 1 << 8);
  EXPECT_EQ(word(ispr), 0);

  put(handler(24), {bx_lr});
  store(iser, 1 << 8);
  store(line, 1);
  machine->run({.instructions = 3});
  EXPECT_EQ(machine->counters().interrupts, 3);
  reach(handler(24));
  store(line, 0);
  run(1ms);
  EXPECT_EQ(machine->counters().interrupts, 4);
  EXPECT_EQ(get(sp), stack);
}

TEST_F(CortexM0, AMaskedInterruptEndsWfiButNotWfe) {
  constexpr std::uint16_t wfe = 0xBF20;
  put(code, {wfi, wfe, spin});
  set(primask, 1);
  EXPECT_EQ(run().reason, StopReason::asleep);
  ASSERT_TRUE(machine->poke(iser, std::array<std::uint8_t, 4>{3}));
  machine->force_interrupt(16);
  EXPECT_EQ(run().reason, StopReason::asleep);
  EXPECT_EQ(machine->pc(), code + 4);
  ASSERT_TRUE(machine->poke(scr, std::array<std::uint8_t, 4>{0x10}));  // SEVONPEND
  machine->force_interrupt(17);
  EXPECT_EQ(run(1ms).reason, StopReason::limit);
  EXPECT_EQ(machine->counters().interrupts, 0);
}

TEST_F(CortexM0, SleepsOnExit) {
  put(handler(16), {bx_lr});
  store(scr, 2);
  store(iser, 1);
  store(ispr, 1);
  EXPECT_EQ(run().reason, StopReason::asleep);
}

TEST_F(CortexM0, AFrameThatFindsNoMemoryLeadsToHardFault) {
  set(psp, 0x20000010);
  set(control, 2);
  store(iser, 1);
  store(ispr, 1);
  reach(handler(3));
  EXPECT_EQ(get(psp), 0x1FFFFFF0);
  EXPECT_EQ(get(lr), 0xFFFFFFFD);
}

TEST_F(CortexM0, AFaultInTheFaultHandlerResetsTheChip) {
  constexpr std::uint16_t udf = 0xDE00;
  put(code, {udf});
  put(handler(3), {udf});
  const Stop stop = run();
  EXPECT_EQ(stop.reason, StopReason::reset);
  EXPECT_EQ(stop.pc, handler(3));
  EXPECT_FALSE(stop.intended);
  EXPECT_EQ(word(0x40000400), 8) << "RESETREAS";
}

TEST_F(CortexM0, StopsAtWhatWouldFailInSilence) {
  EXPECT_THAT(try_write(0xE000E010, 4, 7), FaultsWith("SysTick"));
  EXPECT_THAT(try_write(0xE000ED08, 4, 0x1000), FaultsWith("VTOR"));
  EXPECT_THAT(try_write(0xE000E400, 1, 0x40), FaultsWith("needs 32 bits"));
  EXPECT_THAT(try_write(0xE000ED0C, 4, 4), FaultsWith("key"));
  EXPECT_THAT(try_read(0x40001000, 4), FaultsWith("not modelled"));
  put(handler(16), {bx_lr});
  store(iser, 1);
  store(ispr, 1);
  reach(handler(16));
  set(lr, 0xFFFFFFF1);
  EXPECT_THAT(run(), FaultsWith("unpredictable"));
}

}  // namespace
}  // namespace hinoki::simulator
