// Facts from the SH7727's and ST16C2550's manuals. checks/ covers what single instructions compute.

#include "simulator/test_rig.h"

namespace hinoki::simulator {
namespace {

TEST_F(Sh, ComesOutOfResetInFlashWithEverythingMasked) {
  machine->power_on();
  EXPECT_EQ(machine->pc(), 0xA0000000);
  EXPECT_EQ(get(sr), 0x700000F0);
  EXPECT_EQ(get(vbr), 0);
}

TEST_F(Sh, RaisesExceptionsWithTheirCodesAndReturnAddresses) {
  struct Case {
    std::uint16_t first, second;
    std::uint32_t cause, returns_to;
  };
  for (const Case& each : {
           Case{0x6012, nop, 0x0E0, code},      // mov.l @r1,r0
           Case{0x2101, nop, 0x100, code},      // mov.w r0,@r1
           Case{spin, 0x6016, 0x0E0, code},     // mov.l @r1+,r0 in a slot
           Case{0xC321, nop, 0x160, code + 2},  // trapa #0x21
           Case{0xFFFD, nop, 0x180, code},
           Case{spin, 0xFFFD, 0x1A0, code},
           Case{spin, 0xC321, 0x1A0, code},
           Case{spin, 0x400E, 0x1A0, code},  // ldc r0,sr
           Case{spin, spin, 0x1A0, code},
       }) {
    put(code, {each.first, each.second});
    go(code);
    mask(5);
    set(1, data + 1);
    EXPECT_EQ(machine->step(Interrupts::hold).pc, exception_handler);
    EXPECT_EQ(peek(expevt, 4), each.cause);
    EXPECT_EQ(get(spc), each.returns_to);
    EXPECT_EQ(get(ssr), 0x40000050);
    EXPECT_EQ(get(sr), 0x70000050);
    EXPECT_EQ(get(44), data + 1) << "r1 of bank 0";
  }
  EXPECT_EQ(peek(0xFFFFFFD0, 4), 0x21 * 4);
  EXPECT_EQ(peek(0xFFFFFFFC, 4), data + 1);
}

TEST_F(Sh, KeepsUserModeFromPrivilegedInstructionsAndAddresses) {
  for (const auto& [opcode, cause] : {std::pair{0x0002, 0x180}, {sleep, 0x180}, {0x6012, 0x0E0}}) {
    put(code, {static_cast<std::uint16_t>(opcode)});
    go(code - 0x80000000);
    set(sr, 0);
    set(1, data);
    EXPECT_EQ(machine->step(Interrupts::hold).pc, exception_handler);
    EXPECT_EQ(peek(expevt, 4), cause);
  }
}

TEST_F(Sh, ResetsOnAnExceptionWhileBlocked) {
  put(code, {0xC300});
  set(sr, 0x50000000);
  const Stop stop = run();
  EXPECT_EQ(stop.reason, StopReason::reset);
  EXPECT_EQ(stop.pc, code);
  EXPECT_EQ(machine->pc(), 0xA0000000);
  EXPECT_EQ(peek(expevt, 4), 0x020);
}

TEST_F(Sh, RunsTheSlotOfRteInTheRestoredBank) {
  put(code, {rte, 0xE007});
  set(sr, 0x70000000);
  set(0, 1);
  set(ssr, 0x40000001);
  set(spc, data);
  EXPECT_EQ(machine->step(Interrupts::hold).pc, data);
  EXPECT_EQ(get(0), 7);
  EXPECT_EQ(get(51), 1) << "r0 of bank 1";
  EXPECT_EQ(get(sr), 0x40000001);
}

TEST_F(Sh, TakesPcRelativeAddressesInASlotFromTheBranchTarget) {
  put(code, {0xA07F, 0xC701});  // bra code + 0x102; mova @(4,pc),r0
  machine->step(Interrupts::hold);
  EXPECT_EQ(get(0), code + 0x104 + 4);
}

TEST_F(Sh, TicksEveryTcorPlusOneCounts) {
  put(code, {sleep, spin - 1, nop});
  put(interrupt_handler, {0x2321, rte, nop});  // mov.w r2,@r3
  set(53, 0x21);
  set(54, tcr0);
  start_tick();
  mask(0);
  const std::uint64_t first = reach(interrupt_handler);
  EXPECT_EQ(peek(intevt2, 4), 0x400);
  EXPECT_EQ(peek(tcr0, 2), 0x121);
  EXPECT_EQ(get(spc), code + 2);
  machine->step(Interrupts::hold);
  EXPECT_EQ(reach(interrupt_handler) - first, 96000);
  run(100ms - 1us);
  EXPECT_EQ(machine->counters().interrupts, 101);
}

TEST_F(Sh, AcceptsOnlyLevelsAboveTheMaskAndTheHighestFirst) {
  write(ipra, 2, 0x4990);
  mask(9);
  for (const unsigned number : {0x400, 0x420, 0x440}) machine->force_interrupt(number);
  EXPECT_EQ(run(1us).pc, code);
  for (const unsigned number : {0x420, 0x440, 0x400}) {
    mask(3);
    go(code);
    EXPECT_EQ(machine->step(Interrupts::take).pc, interrupt_handler);
    EXPECT_EQ(peek(intevt2, 4), number);
    EXPECT_EQ(get(sr), 0x70000030);
    run(1us);
    EXPECT_EQ(peek(intevt2, 4), number) << "BL holds off the next";
  }
}

TEST_F(Sh, Irq0To3NeverFireWhileIrqlvlIsSet) {
  write(0xA4000016, 2, 0x5555);
  write(0xA4000018, 2, 0x0001);
  mask(0);
  for (const unsigned code_of_irq : {0x600, 0x620, 0x640, 0x660}) {
    machine->force_interrupt(code_of_irq);
  }
  EXPECT_EQ(run(1us).pc, code);
  machine->force_interrupt(0x680);
  EXPECT_EQ(machine->step(Interrupts::take).pc, interrupt_handler);
  EXPECT_EQ(peek(intevt2, 4), 0x680);
  probe("IRQ2");
  drive("IRQ2", Level::low);
  EXPECT_THAT(run(1us), FaultsWith("ICR1.IRQLVL"));
}

TEST_F(Sh, SensesIrqPinsAsIcr1Says) {
  constexpr std::uint32_t irr0 = 0xA4000004;
  write(0xA4000010, 2, 0b10'01'00);  // IRQ2 low, IRQ1 rising, IRQ0 falling
  for (const char* const pin : {"IRQ0", "IRQ1", "IRQ2"}) {
    probe(pin);
    drive(pin, Level::low);
  }
  EXPECT_EQ(read(irr0, 1), 0b101);
  write(irr0, 1, 0);
  EXPECT_EQ(read(irr0, 1), 0b100);
  for (const char* const pin : {"IRQ0", "IRQ1", "IRQ2"}) drive(pin, Level::high);
  EXPECT_EQ(read(irr0, 1), 0b010);
  write(0xA4000016, 2, 0x0050);
  mask(0);
  reach(interrupt_handler);
  EXPECT_EQ(peek(intevt2, 4), 0x620);
}

TEST_F(Sh, PortsDriveAndReadTheirPins) {
  write(0xA4000104, 2, 0);
  for (const char* const pin : {"PTC0", "PTC1", "PTC2"}) probe(pin);
  write(0xA4000124, 1, 0x81);
  write(0xA4000104, 2, 0b11'10'01);  // input, pulled up, output
  drive("PTC2", Level::low);
  EXPECT_EQ(read(0xA4000124, 1), 0x83);
  EXPECT_THAT(levels("PTC0"), testing::ElementsAre(Level::floating, Level::high));
  EXPECT_THAT(levels("PTC1"), testing::ElementsAre(Level::floating, Level::high));
}

TEST_F(Sh, TakesAnInterruptDespiteBlOnlyWhenAsleep) {
  start_tick();
  set(sr, 0x50000000);
  EXPECT_EQ(run(2ms).pc, code);
  put(code, {sleep});
  EXPECT_EQ(run(1us).pc, interrupt_handler);
}

TEST_F(Sh, WatchdogResetsTheChipAndSparesRam) {
  put(data, {0x1234});
  EXPECT_THAT(try_write(0xFFFFFF86, 2, 0x00C7), FaultsWith("upper byte must be 0xa5"));
  write(0xFFFFFF86, 2, 0xA5C7);
  EXPECT_EQ(run().reason, StopReason::reset);
  EXPECT_NEAR(machine->counters().time / 1us, 43691, 2);
  machine->start_at(code);
  EXPECT_EQ(read(data, 2), 0x1234);
  EXPECT_EQ(read(0xFFFFFF86, 1), 0x10);
  machine->start_at(code);
  EXPECT_EQ(read(0xFFFFFF86, 1), 0);
}

TEST_F(Sh, NeedsItsSdramSetUpAfterPowerOn) {
  machine->power_on();
  EXPECT_THAT(try_read(data, 4), FaultsWith("BCR1"));
  write(0xFFFFFF60, 2, 0x0008);
  write(0xFFFFFF68, 2, 0x002C);
  EXPECT_THAT(try_read(data, 4), FaultsWith("mode register"));
  write(0xFFFFFF6E, 2, 0xA508);
  write(0xFFFFFF72, 2, 0xA540);
  write(0xFFFFFF74, 2, 0xA400);
  write(0xFFFFE880, 1, 0);
  go(code);
  run(50us);
  EXPECT_EQ(read(0xFFFFFF74, 2), 9);
}

TEST_F(Sh, StopsOnWhatItCannotAnswer) {
  EXPECT_THAT(try_read(0xA8000000, 4), FaultsWith("0xa8000000, where nothing is mapped"));
  EXPECT_THAT(try_read(0xA4000060, 2), FaultsWith("not modelled"));
  EXPECT_THAT(try_write(ipra, 1, 0), FaultsWith("IPRA at 0xfffffee2, which needs 16 bits"));
  EXPECT_THAT(try_write(0, 4, 0), FaultsWith("write to flash"));
  EXPECT_THAT(try_write(0xFFFFFFE0, 4, 1), FaultsWith("MMU"));
  write(0xFFFFFFEC, 4, 0x0B);
  EXPECT_EQ(read(0xFFFFFFEC, 4), 0x03);
  go(0x88000000);
  EXPECT_THAT(run(), FaultsWith("jump to 0x88000000"));
}

class ShUart : public Sh {
 protected:
  enum Address : std::uint32_t {
    rhr = 0xBB000000,
    thr = rhr,
    ier = rhr + 2,
    isr = rhr + 4,
    fcr = isr,
    lcr = rhr + 6,
    mcr = rhr + 8,
    lsr = rhr + 10,
  };
  static constexpr Duration frame = 86806ns;
};

TEST_F(ShUart, SendsAtTheLineRate) {
  write(thr, 2, 'a');
  EXPECT_EQ(read(lsr, 2), 0x20);
  write(thr, 2, 'b');
  EXPECT_THAT(try_write(thr, 2, 'c'), FaultsWith("a byte was lost"));
  run(frame * 19 / 10);
  EXPECT_EQ(read(lsr, 2), 0x20);
  run(frame / 10);
  EXPECT_EQ(read(lsr, 2), 0x60);
  EXPECT_EQ(machine->take_console(), "ab");
}

TEST_F(ShUart, StopsOnAWrongRateOrFormat) {
  machine->set_terminal_baud(9600);
  EXPECT_THAT(try_write(thr, 2, 'a'), FaultsWith("115200 bit/s, but the terminal to 9600"));
  machine->set_terminal_baud(115200);
  write(lcr, 2, 0x1A);
  EXPECT_THAT(try_write(thr, 2, 'a'), FaultsWith("7 data bits with parity"));
}

TEST_F(ShUart, LosesNoInputToAProgramThatStartsLate) {
  machine->send_console("hi");
  run(1ms);
  EXPECT_EQ(peek(rhr, 2), 'h');
  write(lcr, 2, 0x03);
  read(rhr, 2);
  write(fcr, 2, 0x07);
  run(1ms);
  EXPECT_EQ(machine->console_backlog(), 2);
  EXPECT_EQ(read(rhr, 2), 'h');
  EXPECT_EQ(read(rhr, 2), 'i');
  EXPECT_EQ(read(lsr, 2), 0x60);
}

TEST_F(ShUart, IsOverrunByAnImpatientTerminal) {
  start({.model = "ms7727cp01", .patient_terminal = false});
  machine->send_console("hi");
  run(1ms);
  EXPECT_EQ(read(lsr, 2), 0x63);
  EXPECT_EQ(read(rhr, 2), 'h');
  EXPECT_EQ(read(lsr, 2), 0x60);
}

TEST_F(ShUart, InterruptsThroughPint7OnceMcrDrivesThePin) {
  write(0xA4000012, 2, 0x80);
  write(0xA4000014, 2, 0x80);
  write(0xA4000018, 2, 0x8000);
  write(ier, 2, 0x03);
  mask(0);
  machine->send_console("x");
  EXPECT_EQ(run(1ms).pc, code);
  write(mcr, 2, 0x08);
  reach(interrupt_handler);
  EXPECT_EQ(peek(intevt2, 4), 0x700);
  EXPECT_EQ(read(isr, 2), 0x04);
  read(rhr, 2);
  EXPECT_EQ(read(isr, 2), 0x02);
  EXPECT_EQ(read(isr, 2), 0x01);
}

TEST_F(ShUart, TimesOutBelowTheFifoTriggerLevel) {
  write(fcr, 2, 0x41);
  write(ier, 2, 0x01);
  machine->send_console("abc");
  run(frame * 6);
  EXPECT_EQ(read(isr, 2), 0xC1);
  run(frame * 2);
  EXPECT_EQ(read(isr, 2), 0xCC);
  machine->send_console("d");
  run(frame * 2);
  EXPECT_EQ(read(isr, 2), 0xC4);
}

TEST_F(ShUart, LoopsChannelABackWithoutReachingTheConsole) {
  constexpr std::uint32_t to_a = 0xBA000000 - rhr;
  write(lcr + to_a, 2, 0x80);
  write(thr + to_a, 2, 4);
  write(lcr + to_a, 2, 0x03);
  write(thr + to_a, 2, 'y');
  run(1ms);
  write(mcr + to_a, 2, 0x10);
  write(thr + to_a, 2, 'z');
  run(1ms);
  EXPECT_EQ(read(rhr + to_a, 2), 'z');
  EXPECT_EQ(machine->take_console(), "");
}

}  // namespace
}  // namespace hinoki::simulator
