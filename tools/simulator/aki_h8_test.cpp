// Facts from the H8/3069F's manuals. checks/ covers what single instructions compute.

#include "simulator/test_rig.h"

namespace hinoki::simulator {
namespace {

constexpr std::uint32_t syscr = 0xFEE012;
constexpr std::uint32_t h8_ipra = 0xFEE018;
constexpr std::uint32_t dram = 0x400000;

class H8States : public H8 {
 protected:
  std::uint64_t states_of(Words words, std::uint32_t address = code) {
    put(address, words);
    go(address);
    set(sp, stack - 8);
    set(1, data);
    const std::uint64_t before = states();
    EXPECT_EQ(machine->step(Interrupts::hold).message, "");
    return states() - before;
  }
};

TEST_F(H8States, FollowTheManualOnChip) {
  EXPECT_EQ(states_of({nop}), 2);
  EXPECT_EQ(states_of({0x7A00, 1, 2}), 6);                   // mov.l #imm,er0
  EXPECT_EQ(states_of({0x6818}), 4);                         // mov.b @er1,r0l
  EXPECT_EQ(states_of({0x0100, 0x6DF0}), 10);                // push.l er0
  EXPECT_EQ(states_of({0x0100, 0x7810, 0x6B20, 0, 4}), 14);  // mov.l @(4:24,er1),er0
  EXPECT_EQ(states_of({0x7D10, 0x7000}), 8);                 // bset #0,@er1
  EXPECT_EQ(states_of({0x7C10, 0x7300}), 6);                 // btst #0,@er1
  EXPECT_EQ(states_of({0x5020}), 14);                        // mulxu.b
  EXPECT_EQ(states_of({0x01D0, 0x5320}), 24);                // divxs.w
  EXPECT_EQ(states_of({0x4100}), 4);                         // brn
  EXPECT_EQ(states_of({0x5800, 0}), 6);                      // bra d:16
  EXPECT_EQ(states_of({0x5B20}), 10);                        // jmp @@aa:8
  EXPECT_EQ(states_of({0x5500}), 8);                         // bsr d:8
  EXPECT_EQ(states_of({0x5E00, code}), 10);                  // jsr @aa:24
  EXPECT_EQ(states_of({0x5F20}), 12);                        // jsr @@aa:8
  EXPECT_EQ(states_of({0x5470}), 10);                        // rts
  EXPECT_EQ(states_of({0x5700}), 16);                        // trapa
  EXPECT_EQ(states_of({0x28BC}), 5);                         // mov.b @SSR1:8,r0l
  set(4, 3);
  set(5, data);
  set(6, data + 8);
  EXPECT_EQ(states_of({0x7B5C, 0x598F}), 8 + 4 * 3);  // eepmov.b
}

TEST_F(H8States, DependOnHowDramIsSetUp) {
  EXPECT_THAT(try_read(dram, 1), FaultsWith("before set-up: DRCRA"));
  write(0xFEE02A, 1, 0x27);
  write(0xFEE028, 1, 0x10);
  write(0xFEE027, 1, 0x90);
  write(0xFEE026, 1, 0x28);
  EXPECT_THAT(try_read(dram, 1), FaultsWith("P1DDR"));
  write(0xFEE000, 1, 0xFF);
  write(0xFEE001, 1, 0x07);
  EXPECT_THAT(try_write(dram, 1, 0), FaultsWith("P8DDR"));
  write(0xFEE007, 1, 0x04);
  EXPECT_EQ(states_of({nop}, dram), 7 + 5) << "three waits, burst";
  write(0xFEE023, 1, 0xCF);
  write(0xFEE026, 1, 0x30);
  EXPECT_EQ(states_of({nop}, dram), 4 + 4) << "no waits, no burst";
  EXPECT_EQ(states_of({0x6A28, 0x0040, 0}), 6 + 4);
  write(0xFEE028, 1, 0);
  EXPECT_THAT(try_read(dram, 1), FaultsWith("refresh timer"));
}

TEST_F(H8, StacksCcrAndPcOnEntryAndRestoresThem) {
  put(code, {0x5720});  // trapa #2
  put(handler(10), {rte});
  set(ccr, 0x05);
  EXPECT_EQ(machine->step(Interrupts::hold).pc, handler(10));
  EXPECT_EQ(peek(stack - 4, 4), 0x05000000 + code + 2);
  EXPECT_EQ(get(ccr), 0x85);
  EXPECT_EQ(machine->step(Interrupts::hold).pc, code + 2);
  EXPECT_EQ(get(ccr), 0x05);
  EXPECT_EQ(get(sp), stack);
}

TEST_F(H8, NestsPriorityOneWithinPriorityZeroOnlyWhenUeIsClear) {
  write(h8_ipra, 1, 0x02);
  machine->force_interrupt(24);
  machine->force_interrupt(28);
  EXPECT_EQ(run(2us).pc, code);
  write(syscr, 1, 0x01);
  EXPECT_EQ(run(2us).pc, handler(28));
  EXPECT_EQ(get(ccr) & 0xC0, 0xC0);
  set(ccr, 0x80);
  EXPECT_EQ(run(2us).pc, handler(28));
  set(ccr, 0x40);
  EXPECT_EQ(run(2us).pc, handler(24));
  machine->force_interrupt(7);
  EXPECT_EQ(run(2us).pc, handler(7));
}

TEST_F(H8, TakesNoInterruptStraightAfterAWriteToCcr) {
  put(code, {0x067F, 0x0480, nop, 0x067F, sleep});  // andc, orc, nop, andc, sleep
  machine->force_interrupt(24);
  reach(handler(24));
  EXPECT_EQ(peek(stack - 2, 2), code + 10);
}

TEST_F(H8, GatesIrqsWithIer) {
  set(ccr, 0);
  machine->force_interrupt(17);
  EXPECT_EQ(run(2us).pc, code);
  write(0xFEE015, 1, 0x20);
  EXPECT_EQ(run(2us).pc, handler(17));
  EXPECT_EQ(peek(0xFEE016, 1), 0);
}

TEST_F(H8, SensesAnIrqPinByLevelOrByEdge) {
  constexpr std::uint32_t isr = 0xFEE016;
  write(0xFEE014, 1, 0x01);
  for (const char* const pin : {"P80", "P95"}) {
    probe(pin);
    drive(pin, Level::low);
  }
  EXPECT_EQ(read(isr, 1), 0x21);
  write(isr, 1, 0);
  EXPECT_EQ(read(isr, 1), 0x20) << "the level sets its flag again";
  write(0xFEE015, 1, 0x21);
  set(ccr, 0);
  EXPECT_EQ(run(2us).pc, handler(17));
  probe("NMI");
  drive("NMI", Level::low);
  EXPECT_EQ(run(2us).pc, handler(7));
}

TEST_F(H8, Timer16MatchesEveryGrPlusOneCounts) {
  put(code, {sleep, spin - 2});
  put(handler(28), {0x7F64, 0x7210, rte});  // bclr #1,@TISRA
  write(0xFFFF70, 1, 0x23);
  write(0xFFFF74, 2, 2499);
  write(0xFFFF64, 1, 0x20);
  write(0xFFFF60, 1, 0x02);
  EXPECT_EQ(machine->tick_interrupt(), 28);
  set(ccr, 0);
  const std::uint64_t first = reach(handler(28));
  machine->step(Interrupts::hold);
  EXPECT_EQ(reach(handler(28)) - first, 20000);
  run(500us);
  EXPECT_NEAR(peek(0xFFFF72, 2), 1250, 3);
  machine->force_tick();
  EXPECT_EQ(peek(0xFFFF72, 2), 0);
  EXPECT_EQ(machine->step(Interrupts::take).pc, handler(28));
}

TEST_F(H8, Timer16PastItsMatchOverflowsFirst) {
  write(0xFFFF68, 1, 0x20);
  write(0xFFFF6C, 2, 999);
  write(0xFFFF6A, 2, 0x10000 - 2000);
  write(0xFFFF60, 1, 0x01);
  run(125us);
  EXPECT_EQ(peek(0xFFFF64, 1), 0x88);
  EXPECT_EQ(peek(0xFFFF66, 1), 0x89);
  run(50us);
  EXPECT_EQ(peek(0xFFFF64, 1), 0x89);
  EXPECT_NEAR(peek(0xFFFF6A, 2), 500, 8);
}

TEST_F(H8, ClearsAFlagOnlyAfterItWasRead) {
  write(0xFFFF60, 1, 0x01);
  run(4ms);
  EXPECT_EQ(peek(0xFFFF66, 1), 0x89);
  write(0xFFFF66, 1, 0);
  EXPECT_EQ(read(0xFFFF66, 1), 0x89);
  write(0xFFFF66, 1, 0);
  EXPECT_EQ(read(0xFFFF66, 1), 0x88);
}

TEST_F(H8, Timer8CountsAloneOrCascaded) {
  struct Case {
    std::uint16_t tcr, tcora;
    unsigned vector, pulses;
  };
  for (const Case& each : {Case{0x4900, 0x63FF, 40, 100},        // Channel 2 alone.
                           Case{0x4C01, 0x0203, 40, 0x204},      // Both as 16 bits.
                           Case{0x094C, 0x0904, 42, 10 * 5}}) {  // 3 counts 2's matches.
    start({.model = "aki-h8-3069f"});
    put(code, {sleep, spin - 2});
    put(handler(each.vector), {0x7F92, 0x7260, 0x7F93, 0x7260, rte});  // bclr CMFA of both
    write(0xFFFF94, 2, each.tcora);
    write(0xFFFF90, 2, each.tcr);
    set(ccr, 0);
    const std::uint64_t first = reach(handler(each.vector));
    machine->step(Interrupts::hold);
    EXPECT_EQ(reach(handler(each.vector)) - first, 8 * each.pulses);
    run(5us);
    machine->force_tick();
    EXPECT_EQ(machine->step(Interrupts::take).pc, handler(each.vector));
    EXPECT_LT(states() - first, 8 * each.pulses + 200);
  }
}

TEST_F(H8, WatchdogInterruptsOrResets) {
  EXPECT_THAT(try_write(0xFFFF8C, 1, 0xA5), FaultsWith("needs a word"));
  write(0xFFFF8C, 2, 0xA520);
  set(ccr, 0);
  reach(handler(20));
  write(0xFFFF8C, 2, 0xA567);
  write(data, 2, 0x1234);
  EXPECT_EQ(run().reason, StopReason::reset);
  EXPECT_NEAR(states(), 256 * 4096, 16 * 4096);
  EXPECT_EQ(machine->pc(), code);
  EXPECT_EQ(read(data, 2), 0x1234);
  EXPECT_EQ(read(0xFFFF8C, 1), 0x18);
  EXPECT_EQ(read(0xFFFF8F, 1) & 0x80, 0x80);
}

TEST_F(H8, PortsReadOutputsBackButNotDirections) {
  write(0xFEE003, 1, 0x0F);
  write(0xFFFFD3, 1, 0x05);
  EXPECT_EQ(read(0xFFFFD3, 1), 0xF5);
  EXPECT_EQ(read(0xFEE003, 1), 0xFF);
}

TEST_F(H8, RunsCodeThatWasJustOverwritten) {
  execute({0x7A00, 0x1111, 0x2222});
  execute({0x7A00, 0x1111, 0x3333});
  EXPECT_EQ(get(0), 0x11113333);
}

TEST_F(H8, StopsOnWhatItCannotAnswer) {
  EXPECT_THAT(execute({0x0110, 0x6DF0}), FaultsWith("undefined instruction 0110"));
  EXPECT_THAT(execute({0x6A40, 0}), FaultsWith("movfpe"));
  EXPECT_THAT(try_read(0x600000, 1), FaultsWith("nothing is mapped"));
  EXPECT_THAT(try_read(0x200000, 1), FaultsWith("Ethernet"));
  EXPECT_THAT(try_write(0xFFFF20, 1, 0), FaultsWith("not modelled"));
  put(4 * 8, {0xFFFF, 0xFFFF});
  EXPECT_THAT(execute({0x5700}), FaultsWith("vector 8 was taken, but is erased"));
}

class H8Sci : public H8 {
 protected:
  enum Address : std::uint32_t { smr = 0xFFFFB8, brr, scr, tdr, ssr, rdr };
  static constexpr Duration frame = 256us;

  void open(unsigned divisor = 15) {
    write(scr, 1, 0);
    write(brr, 1, divisor);
    write(scr, 1, 0x30);
  }
  Stop send(char byte) {
    write(tdr, 1, byte);
    return try_write(ssr, 1, read(ssr, 1) & ~0x80U);
  }
};

TEST_F(H8Sci, SendsWhenTdreIsCleared) {
  open();
  EXPECT_EQ(read(ssr, 1), 0x84);
  send('a');
  EXPECT_EQ(read(ssr, 1), 0x80);
  send('b');
  EXPECT_EQ(read(ssr, 1), 0x00);
  EXPECT_THAT(try_write(tdr, 1, 'c'), FaultsWith("a byte was lost"));
  write(scr, 1, 0xB4);
  set(ccr, 0);
  const std::uint64_t emptied = reach(handler(58));
  write(scr, 1, 0x34);
  set(ccr, 0);
  EXPECT_NEAR(reach(handler(59)) - emptied, 5120, 4);
  EXPECT_EQ(machine->take_console(), "ab");
}

TEST_F(H8Sci, StopsOnARateThatTheClockCannotMake) {
  machine->set_terminal_baud(115200);
  open(4);
  EXPECT_THAT(send('a'), FaultsWith("125000 bit/s, but the terminal to 115200"));
  start({.model = "aki-h8-3069f", .clock_hz = 25'000'000, .baud = 115200});
  open(6);
  EXPECT_EQ(send('a').message, "");
}

TEST_F(H8Sci, LosesNoInputToAProgramThatStartsLate) {
  machine->send_console("hi");
  open();
  run(4 * frame);
  open();
  write(scr, 1, 0x70);
  for (const char expected : {'h', 'i'}) {
    set(ccr, 0);
    go(code);
    reach(handler(57));
    run(4 * frame);
    write(ssr, 1, read(ssr, 1) & ~0x40U);
    EXPECT_EQ(read(rdr, 1), expected);
  }
  EXPECT_EQ(read(ssr, 1), 0x84);
  EXPECT_EQ(machine->console_backlog(), 0);
}

TEST_F(H8Sci, IsOverrunByAnImpatientTerminal) {
  start({.model = "aki-h8-3069f", .patient_terminal = false});
  open();
  machine->send_console("hi");
  run(frame * 3 / 2);
  EXPECT_EQ(read(ssr, 1), 0xC4);
  run(frame);
  EXPECT_EQ(read(rdr, 1), 'h');
  EXPECT_EQ(read(ssr, 1), 0xE4);
}

}  // namespace
}  // namespace hinoki::simulator
