"""Writes an app of many cases. Each is a chain of functions that ends in one large frame."""
import dataclasses
import random
from pathlib import Path

from .hops import HOPS, Hop, Reach

PRELUDE = """#include "app.h"
#include <hinoki/board.h>
#include <s_services.h>
#include <t_services.h>
#include <algorithm>
#include <coroutine>
#include <csetjmp>
#include <cstdarg>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <variant>
#include "kernel_id.h"
using Action = void (*)();
volatile int zero = 0, one = 1, sink;
[[gnu::noipa]] void keep(const volatile void*) { __asm__ volatile("" ::: "memory"); }
[[gnu::noipa]] void fail() { if (one) throw 1; }
volatile unsigned reached, nested;
volatile bool has_ticked, was_preempted;

// What a case takes is measured from the stack pointer at its first instruction.
constexpr unsigned painted_words = 1000, paint_word = 0xa5a5a5a5;
volatile unsigned* top;
[[gnu::noipa]] void paint() {
  top = static_cast<unsigned*>(__builtin_dwarf_cfa());
#ifdef __H8300H__
  top = top - 1;
#endif
  volatile unsigned* const start = top;
  for (unsigned word = 8; word <= painted_words; ++word) *(start - word) = paint_word;
}
[[gnu::noipa]] unsigned used() {
  unsigned words = painted_words;
  while (*(top - words) == paint_word) --words;
  return 4 * words;
}
// By interrupt, since a simulator passes the time for that much faster.
[[gnu::noipa]] void report(unsigned number, unsigned bytes) {
  char line[] = "case 0000 0000 0000\\n";
  char* digit = line + 4;
  for (unsigned value : {number, unsigned{reached}, bytes}) {
    for (int place = 4; place > 0; --place, value /= 10) digit[place] += value % 10;
    digit += 5;
  }
  serial_wri_dat(CONSOLE_PORTID, line, sizeof line - 1);
}
unsigned old_mask, taken;
#define MEASURE(number, first) \\
  old_mask = hinoki_mask_all(); paint(); first(); taken = used(); hinoki_restore_mask(old_mask); \\
  report(number, taken);
"""

# The worker is preempted at its deepest, and gets its exception routine there. The tick's handler
# is interrupted at its deepest by the spare timer's.
CONFIGURATION = """CXX_INCLUDE("\\"app.h\\"");
INCLUDE("\\"app.h\\"");
CXX_TSK(CASES, {TA_ACT, run_cases(), 3, 4400});
CRE_TSK(WORKER, {TA_NULL, (VP_INT)work, call_exinf, 4, 2800, NULL});
CXX_TEX(WORKER, {TA_HLNG, on_exception()});
CXX_CYC(TICKER, {TA_NULL, on_tick(), 1, 1});
CXX_INH(INHNO_SPARE_TIMER, {TA_NULL, on_timer()});
#include "timer.cfg"
#include "serial.cfg"
#include "cxxrt.cfg"
"""
HEADER = """#pragma once
#include <kernel.h>
#ifdef __cplusplus
void run_cases(); void on_exception(); void on_tick(); void on_timer();
extern "C" {
#endif
void work(void); void call_exinf(VP_INT);
#ifdef __cplusplus
}
#endif
"""
AT_THEIR_DEEPEST = {
    "worker": "sta_cyc(TICKER); while (!was_preempted) {}",
    "routine": "was_preempted = true;",
    "tick": "if (HINOKI_INTERRUPT_PRIORITIES > 1) {"
            "hinoki_spare_timer_start(50, HINOKI_INTERRUPT_PRIORITIES);"
            "while (nested == 0) {} }",
    "timer": "nested = 1;",
}
ENDING = """
void work() {{ ena_tex(); {worker}(); wup_tsk(CASES); }}
void call_exinf(VP_INT exinf) {{ reinterpret_cast<Action>(exinf)(); }}
void on_exception() {{ {routine}(); }}
void on_tick() {{ if (has_ticked) return; has_ticked = true; {tick}(); iras_tex(WORKER, 1); }}
void on_timer() {{ hinoki_spare_timer_acknowledge(); hinoki_spare_timer_stop(); {timer}(); }}
void run_cases() {{
  serial_opn_por(CONSOLE_PORTID);
{cases}
  act_tsk(WORKER);
  slp_tsk();
  kernel_exit();
}}
"""
FLAGS = ["", "", "", "", "", "", "-g0", "-g1", "-ffile-prefix-map=/=/elsewhere/", "-fno-rtti", "-O0", "-O3",
         "-fno-inline", "-fipa-icf", "-fno-strict-aliasing"]


@dataclasses.dataclass
class Case:
    number: int
    hops: list[Hop]

    def step(self, index: int) -> str:
        """The function that makes that hop. The one after the last has the large frame."""
        return f"step_{self.number}_{index}"


@dataclasses.dataclass
class Program:
    measured: list[Case]
    by_role: dict[str, Case]
    flags: str
    # Any hop may follow any other, so callbacks call callbacks and most cases seem to recur.
    is_tangled: bool


def choose_hops(dice: random.Random, is_tangled: bool) -> list[Hop]:
    def some(count: int, *reaches: Reach) -> list[Hop]:
        return dice.choices([hop for hop in HOPS if hop.reach in reaches], k=count)

    if is_tangled:
        return some(dice.randint(1, 4), *Reach)
    # A callback that calls any callback may be calling itself, and then no case has a bound.
    return (some(dice.randint(0, 1), Reach.NAMED) + some(1, Reach.NARROW, Reach.WIDE)
            + some(dice.randint(0, 2), Reach.NAMED))


def write_hop(dice: random.Random, case: Case, index: int) -> str:
    hop = case.hops[index]
    space = f"hop_{case.number}_{index}"
    padding = dice.choice(["", "", f"volatile char padding[{dice.randint(1, 60)}]; keep(padding);"])
    text = f"""// {hop.name}
namespace {space} {{
[[gnu::noinline]] void decoy() {{ sink = {case.number * 8 + index}; }}
{hop.declarations}
}}
[[gnu::{dice.choice(["noipa", "noinline, gnu::noclone"])}]] void {case.step(index)}() {{
  using namespace {space}; sink = {case.number * 8 + index}; {padding}
  {hop.body} AFTER
}}
"""
    count = dice.randint(0, 3)
    for word, meaning in {
        "NEXT": case.step(index + 1),
        "UNIQUE": f"in_{space}",
        "DECOY": "decoy",
        "HELPER": dice.choice(["", "[[gnu::noinline]]", "[[gnu::noinline]]", "[[gnu::noipa]]"]),
        "AFTER": dice.choice(["", "sink = 0;"]),
        "STATIC": dice.choice(["", "static"]),
        "WORDS": f"int words[{count}];" if count else "",
        "SLOTS": "".join(f"virtual void slot{slot}() {{}} " for slot in range(count)),
    }.items():
        text = text.replace(word, meaning)
    return text


def write_case(dice: random.Random, case: Case, largest: int, at_deepest: str = "") -> str:
    size = dice.randint(largest // 4, largest)
    last = f"""[[gnu::noipa]] void {case.step(len(case.hops))}() {{
  volatile char bytes[{size}]; bytes[0] = 0; keep(bytes); reached = {case.number};
  {at_deepest} sink = bytes[0];
}}
"""
    return last + "".join(write_hop(dice, case, index) for index in reversed(range(len(case.hops))))


def write_program(folder: Path, seed: str, case_count: int | None, flags: str | None = None) -> Program:
    """With no count, there is one case for each kind of hop. With no flags, the seed chooses them."""
    dice = random.Random(seed)
    is_tangled = dice.random() < 0.25
    flags = dice.choice(FLAGS) if flags is None else flags
    chains = ([[hop] for hop in HOPS] if case_count is None
              else [choose_hops(dice, is_tangled) for _ in range(case_count)])
    measured = [Case(number, hops) for number, hops in enumerate(chains, 1)]
    text = PRELUDE + "".join(write_case(dice, case, 1600) for case in measured)

    by_role = {}
    for number, (role, action) in enumerate(AT_THEIR_DEEPEST.items(), len(measured) + 1):
        hops = [hop for hop in HOPS if hop.suits_handlers and hop.reach in (Reach.NAMED, Reach.NARROW)]
        # The worker is itself a callback.
        hops = [hop for hop in hops if role != "worker" or hop.reach == Reach.NAMED]
        by_role[role] = Case(number, dice.choices(hops, k=dice.randint(1, 2)))
        text += write_case(dice, by_role[role], 600, action)
    text += ENDING.format(
        cases="\n".join(f"  MEASURE({case.number}, {case.step(0)})" for case in measured),
        **{role: case.step(0) for role, case in by_role.items()})

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "app.cpp").write_text(text)
    (folder / "app.h").write_text(HEADER)
    (folder / "app.cfg").write_text(CONFIGURATION)
    (folder / "hinoki.toml").write_text(
        f"format = 1\ncxx_flags = {['-w', *flags.split()]}\n\n[settings]\nsystem_stack_size = 2600\n")
    return Program(measured, by_role, flags, is_tangled and case_count is not None)
