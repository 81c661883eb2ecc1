// The watchdog. It counts at 32,768 Hz, and cannot be changed or stopped once it runs: not even by
// a reset that software or a debugger asks for.
#include <hinoki/board.h>

#include "nrf51.h"
#include "services/watchdog.h"

namespace hinoki::board {
namespace wdt {

constexpr uintptr_t base = 0x40010000;
constexpr Task start{base};
constexpr Register32 runstatus{base + 0x400};
constexpr Register32 crv{base + 0x504};  // The period is one count more.
constexpr uintptr_t first_reload = base + 0x600;
constexpr uintptr_t last_reload = base + 0x61c;
constexpr uint32_t reload_key = 0x6e524635;
constexpr uint32_t counts_per_second = 32768;

}  // namespace wdt

// Another program may have asked for all the reload registers.
[[gnu::noinline]] void postpone_watchdog() {
#pragma GCC unroll 1
  for (uintptr_t address = wdt::first_reload; address <= wdt::last_reload; address += 4) {
    Register32{address}.write(wdt::reload_key);
  }
}

void hinoki_board_halting() {
  while (wdt::runstatus.read() != 0) postpone_watchdog();
}

// Its own reset stops it, so one that is due soon is waited for, before the program has done
// anything. A slower one is fed by the tick until the program asks for a watchdog itself.
void meet_inherited_watchdog() {
  constexpr uint32_t longest_wait = 2 * wdt::counts_per_second;
  while (wdt::runstatus.read() != 0 && wdt::crv.read() < longest_wait) {
  }
  if (HINOKI_KERNEL && wdt::runstatus.read() != 0) take_over_watchdog();
}

}  // namespace hinoki::board

uint32_t hinoki_watchdog_start(uint32_t milliseconds) {
  using namespace hinoki::board;
  // 125 ms are 4096 counts.
  constexpr uint32_t longest = 0xffffffff / 4096 * 125;

  uint32_t counts = wdt::crv.read() + 1;
  if (wdt::runstatus.read() == 0) {
    const uint32_t wanted = milliseconds < 1 ? 1 : milliseconds < longest ? milliseconds : longest;
    counts = wanted / 125 * 4096 + (wanted % 125 * 4096 + 124) / 125;
    wdt::crv.write(counts - 1);
    wdt::start.trigger();
  }
  sdk_feeds_watchdog = false;
  postpone_watchdog();
  return counts / 4096 * 125 + counts % 4096 * 125 / 4096;
}

void hinoki_watchdog_feed() { hinoki::board::postpone_watchdog(); }
