#!/usr/bin/python3
"""Compares our CPU cores with other simulators, on seeded random instructions.

Each form of instruction first runs alone, and then in streams of eight. A difference fails the
check unless disagreements.py accounts for it.
"""
import argparse
import collections
import dataclasses
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import disagreements
import random_armv6m
import random_h8300h
import random_sh3
from bare_cpu import ARMV6M, H8, ROOT, SH3, Cpu, output_of
from random_programs import Case, Generator

STREAM_LENGTH = 8
HUNG_SECONDS = 120


def run_on_gdb(cpu: Cpu, source: Path, link: tuple[str, ...]) -> bytes:
    simulator = output_of(Path(__file__).with_name("build-gdb-simulator"), cpu.target).decode()
    cpu.build(source, source.with_suffix(".elf"), link=link)
    return subprocess.run([simulator.strip(), source.with_suffix(".elf")], stdout=subprocess.PIPE,
                          timeout=HUNG_SECONDS).stdout


def run_on_qemu(cpu: Cpu, source: Path, link: tuple[str, ...]) -> bytes:
    output_of(ROOT / "tools/install-packages", "qemu-system-misc")
    elf = source.with_suffix(".elf")
    cpu.build(source, elf, "--defsym", "qemu=1", link=link)
    output_of(cpu.tool("objcopy"), "-O", "binary", "-j", ".text", elf, source.with_suffix(".bin"))
    subprocess.run(["qemu-system-sh4", "-M", "r2d", "-display", "none", "-nic", "none",
                    "-no-reboot", "-serial", "null", "-serial", "file:qemu.out",
                    "-device", f"loader,file={source.stem}.bin,addr=0x0c003000,force-raw=on",
                    "-device", "loader,addr=0x8c003000,cpu-num=0"],
                   check=True, cwd=source.parent, timeout=HUNG_SECONDS)
    return source.with_name("qemu.out").read_bytes()


def run_on_qemu_microbit(cpu: Cpu, source: Path, link: tuple[str, ...]) -> bytes:
    output_of(ROOT / "tools/install-packages", "qemu-system-arm")
    cpu.build(source, source.with_suffix(".elf"), link=link)
    # Without -singlestep, QEMU looks for interrupts only between blocks of instructions.
    return subprocess.run(["qemu-system-arm", "-M", "microbit", "-nodefaults", "-display", "none",
                           "-singlestep", "-semihosting", "-kernel", source.with_suffix(".elf")],
                          stdout=subprocess.PIPE, timeout=HUNG_SECONDS).stdout


@dataclasses.dataclass
class Rival:
    cpu: Cpu
    generator: Generator
    address: int
    departures: disagreements.Departures
    run: Callable[[Cpu, Path, tuple[str, ...]], bytes]
    cases_per_program: int = 2500


RIVALS = {
    "gdb-h8": Rival(H8, random_h8300h.GENERATOR, 0x10000, disagreements.GDB_H8, run_on_gdb),
    "gdb-sh": Rival(SH3, random_sh3.GENERATOR, 0x1000, disagreements.GDB_SH, run_on_gdb),
    "qemu-sh": Rival(SH3, random_sh3.GENERATOR, 0x8C003000, disagreements.QEMU_SH, run_on_qemu),
    "qemu-arm": Rival(ARMV6M, random_armv6m.GENERATOR, 0, disagreements.QEMU_ARM,
                      run_on_qemu_microbit, cases_per_program=500),
}


class Comparison:
    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.rival = RIVALS[name]
        self.folder = folder
        self.known = {form: each for each in self.rival.departures.disagreements
                      for form in each.forms}
        self.explained: collections.Counter[str] = collections.Counter()
        self.unexplained: collections.Counter[str] = collections.Counter()
        self.runs_of_row: collections.Counter[str] = collections.Counter()

    def run_both(self, cases: list[Case]) -> tuple[bytes, bytes]:
        cpu, link = self.rival.cpu, (f"-Ttext={self.rival.address:#x}",)
        source, elf, report = (self.folder / name for name in ("cases.s", "ours.elf", "rows"))
        source.write_text(self.rival.generator.program(cases))
        cpu.build(source, elf, link=link)
        ours = cpu.run(elf, report)
        if ours.returncode != 0:
            sys.exit(f"our core stopped: {ours.stderr.decode()}")
        for line in report.read_text().splitlines():
            runs, row = line.split(" ", 1)
            self.runs_of_row[row] += int(runs)
        return ours.stdout, self.rival.run(cpu, source, link)

    def check(self, cases: list[Case]) -> None:
        for first in range(0, len(cases), self.rival.cases_per_program):
            batch = cases[first:first + self.rival.cases_per_program]
            ours, theirs = map(self.rival.generator.states_in, self.run_both(batch))
            if len(theirs) < len(batch):
                sys.exit(f"{self.name} stopped at or after {batch[len(theirs)].lines}")
            for case, our_state, their_state in zip(batch, ours, theirs, strict=True):
                self.judge(case, our_state, their_state)

    def judge(self, case: Case, ours: dict[str, int], theirs: dict[str, int]) -> None:
        unreported = self.rival.departures.unreported
        differences = {field: bits for field in ours
                       if (bits := (ours[field] ^ theirs[field]) & ~unreported.get(field, 0))}
        if not differences:
            return
        if case.name in self.known and self.known[case.name].covers(differences):
            self.explained[case.name] += 1
            return
        self.unexplained[case.name] += 1
        if self.unexplained[case.name] > 2:
            return
        print(f"{self.name} differs on {case.name}: {'; '.join(case.lines)}")
        before = dict(zip(ours, case.state))
        for field in differences:
            print(f"  {field}: was {before[field]:08x}, ours {ours[field]:08x},"
                  f" theirs {theirs[field]:08x}")


def compare(name: str, folder: Path, seed: int, each_form: int, streams: int) -> bool:
    rng = random.Random(seed)
    comparison = Comparison(name, folder)
    generator = comparison.rival.generator
    forms = [form for form in generator.forms if form not in comparison.rival.departures.not_run]
    comparison.check([Case(form, generator.forms[form](rng), generator.random_state(rng))
                      for form in forms for _ in range(each_form)])

    repairs = {form: comparison.known[form].repair if form in comparison.known else []
               for form in forms if form not in generator.final_forms}
    links = [(generator.forms[form], repair) for form, repair in repairs.items()
             if repair is not None]

    def stream() -> list[str]:
        return [line for make, repair in rng.choices(links, k=STREAM_LENGTH)
                for line in make(rng) + repair]

    comparison.check([Case("a stream", stream(), generator.random_state(rng))
                      for _ in range(streams)])

    missed = [row for row, runs in comparison.runs_of_row.items() if runs == 0]
    rows = len(comparison.runs_of_row)
    print(f"{name}: {len(forms) * each_form:,} cases of {len(forms)} forms, {streams:,} streams;"
          f" {comparison.explained.total():,} known differences"
          f" in {len(comparison.explained)} forms, {comparison.unexplained.total():,} others")
    print(f"  ran {rows - len(missed)} of our table's {rows} rows; not: {', '.join(missed)}")
    if unseen := comparison.known.keys() - comparison.explained.keys():
        print(f"  known differences that did not show: {', '.join(sorted(unseen))}")
    return not comparison.unexplained


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", action="append", choices=RIVALS, help="default: all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=100, help="for each form")
    parser.add_argument("--streams", type=int, default=10_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        passed = [compare(name, Path(folder), arguments.seed, arguments.cases, arguments.streams)
                  for name in arguments.against or RIVALS]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
