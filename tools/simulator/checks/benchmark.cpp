// Prints how many instructions each board runs in a second of CPU time, and how fast snapshots are.

#include <fmt/core.h>

#include <cstdint>
#include <ctime>
#include <vector>

#include "simulator/machine.h"

namespace {

using namespace hinoki::simulator;

struct Workload {
  const char* model;
  std::uint32_t entry;
  /// Sums, mixes and rewrites a 4 KiB array, with a call and a push for each element.
  std::vector<std::uint16_t> code;
};

const Workload sh_workload{"ms7727cp01",
                           0x8C010000,
                           {
                               0x61F3,  // outer: mov r15,r1
                               0xE204,  //   mov #4,r2
                               0x4218,  //   shll8 r2
                               0x6412,  // inner: mov.l @r1,r4
                               0xB006,  //   bsr mix
                               0x334C,  //   add r4,r3
                               0x2102,  //   mov.l r0,@r1
                               0x4210,  //   dt r2
                               0x8FF9,  //   bf.s inner
                               0x7104,  //   add #4,r1
                               0xAFF4,  //   bra outer
                               0x0009,  //   nop
                               0x2F86,  // mix: mov.l r8,@-r15
                               0x6843,  //   mov r4,r8
                               0x4804,  //   rotl r8
                               0x283A,  //   xor r3,r8
                               0x6083,  //   mov r8,r0
                               0x000B,  //   rts
                               0x68F6,  //   mov.l @r15+,r8
                           }};

const Workload h8_workload{"aki-h8-3069f",
                           0x1000,
                           {
                               0x7A01, 0x0040, 0x0000,  // outer: mov.l #0x400000,er1
                               0x7902, 0x0400,          //   mov.w #1024,r2
                               0x0100, 0x6910,          // inner: mov.l @er1,er0
                               0x0A83,                  //   add.l er0,er3
                               0x550C,                  //   bsr mix
                               0x0100, 0x6990,          //   mov.l er0,@er1
                               0x0B91,                  //   adds #4,er1
                               0x1B52,                  //   dec.w #1,r2
                               0x46EE,                  //   bne inner
                               0x40E2,                  //   bra outer
                               0x0100, 0x6DF4,          // mix: push.l er4
                               0x0F84,                  //   mov.l er0,er4
                               0x12B4,                  //   rotl.l er4
                               0x01F0, 0x6540,          //   xor.l er4,er0
                               0x0100, 0x6D74,          //   pop.l er4
                               0x5470,                  //   rts
                           }};

const Workload m0_workload{"microbit",
                           0x1000,
                           {
                               0x2101,          // outer: movs r1, #1
                               0x0749,          //   lsls r1, #29
                               0x2201,          //   movs r2, #1
                               0x0292,          //   lsls r2, #10
                               0x6808,          // inner: ldr r0, [r1]
                               0x181B,          //   adds r3, r0
                               0xF000, 0xF805,  //   bl mix
                               0x6008,          //   str r0, [r1]
                               0x3104,          //   adds r1, #4
                               0x3A01,          //   subs r2, #1
                               0xD1F7,          //   bne inner
                               0xE7F2,          //   b outer
                               0xB510,          // mix: push {r4, lr}
                               0x0004,          //   movs r4, r0
                               0x41D4,          //   rors r4, r2
                               0x4060,          //   eors r0, r4
                               0xBD10,          //   pop {r4, pc}
                           }};

template <class Action>
double cpu_seconds(const Action& action) {
  const std::clock_t start = std::clock();
  action();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

bool measure(const Workload& workload) {
  const auto machine = Machine::create({.model = workload.model});
  const bool little_endian = machine->arch() != "h8300h";
  std::vector<std::uint8_t> bytes;
  for (const std::uint16_t word : workload.code) {
    bytes.push_back(little_endian ? word & 0xFF : word >> 8);
    bytes.push_back(little_endian ? word >> 8 : word & 0xFF);
  }
  machine->load(workload.entry, bytes);
  machine->start_at(workload.entry);
  machine->add_breakpoint(workload.entry + 0x100);

  constexpr std::uint64_t instructions = 100'000'000;
  Stop stop;
  const double running = cpu_seconds([&] { stop = machine->run({.instructions = instructions}); });
  if (stop.reason != StopReason::limit) {
    fmt::print(stderr, "{} stopped at {:#x}: {}\n", workload.model, stop.pc, stop.message);
    return false;
  }

  constexpr int reruns = 10'000;
  machine->push_snapshot();
  const double rerunning = cpu_seconds([&] {
    for (int rerun = 0; rerun < reruns; ++rerun) {
      machine->run({.instructions = 1000});
      machine->restore_snapshot();
    }
  });
  fmt::print("{:14}{:4.0f} million instructions a second; {:.0f} us to run 1,000 and restore\n",
             workload.model, instructions / running / 1e6, rerunning / reruns * 1e6);
  return true;
}

}  // namespace

int main() { return measure(sh_workload) && measure(h8_workload) && measure(m0_workload) ? 0 : 1; }
