"""Which outside tests there are, and the options that their DejaGnu drivers give them."""
import functools
import os
import re
import subprocess
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
TORTURE = "gcc/testsuite/gcc.c-torture/execute"
LIBRARY_SUPPORT = "libstdc++-v3/testsuite/util"
# The folders to unpack from each source.
WANTED = {
    "gcc": ["gcc/testsuite/gcc.c-torture", "gcc/testsuite/g++.old-deja/g++.eh", "libstdc++-v3/testsuite",
            *(f"gcc/testsuite/g++.dg/{name}" for name in ("eh", "init", "tls", "coroutines"))],
    "newlib": ["newlib/testsuite", "newlib/libc", "newlib/libm"],
    "lwip": ["src"],
}


@dataclass(frozen=True)
class Suite:
    name: str
    folder: str
    pattern: str
    # How many of its tests CI runs; 0 is none.
    sample_one_in: int
    # In these, {} stands for the unpacked source.
    flags: tuple[str, ...] = ()
    # A test gets the first of these that it accepts. C has none.
    standards: tuple[int, ...] = ()
    runs_by_default: bool = True
    only_compiles: bool = False
    source: str = "gcc"
    precompiles: bool = False


def compiler_suite(name: str, sample_one_in: int, parent: str = "g++.dg") -> Suite:
    return Suite(name, f"gcc/testsuite/{parent}/{name}", "**/*.C", sample_one_in,
                 standards=(20, 17, 14, 11, 98), runs_by_default=False)


def library_suite(name: str, sample_one_in: int = 0) -> Suite:
    # The few tests in CI's sample would not repay a precompiled header.
    return Suite(name, f"libstdc++-v3/testsuite/{name}", "**/*.cc", sample_one_in,
                 ("-I{}/" + LIBRARY_SUPPORT,), standards=(17, 20, 14, 11, 98), precompiles=not sample_one_in)


SUITES = (
    Suite("compile", "gcc/testsuite/gcc.c-torture/compile", "*.c", 100, only_compiles=True),
    Suite("execute", TORTURE, "*.c", 60),
    Suite("ieee", f"{TORTURE}/ieee", "*.c", 30, ("-fno-inline",)),
    Suite("builtins", f"{TORTURE}/builtins", "*.c", 30,
          ("-fno-tree-dse", "-fno-tree-loop-distribute-patterns", "-fno-tracer", "-fno-ipa-ra",
           "-fno-inline-functions", "-Wl,--allow-multiple-definition")),
    compiler_suite("eh", 20),
    compiler_suite("g++.eh", 0, "g++.old-deja"),
    compiler_suite("init", 40),
    compiler_suite("tls", 10),
    compiler_suite("coroutines", 50),
    library_suite("18_support", 40),
    *map(library_suite, """19_diagnostics 20_util 21_strings 22_locale 23_containers 24_iterators
        25_algorithms 26_numerics 27_io 28_regex 29_atomics special_functions std""".split()),
    library_suite("30_threads", 60),
    Suite("newlib", "newlib/testsuite", "newlib.*/*.c", 0, ("-I{}/newlib/testsuite/include",),
          source="newlib"),
    Suite("libc", "newlib/libc", "std*/*.c", 0, only_compiles=True, source="newlib"),
    Suite("libm", "newlib/libm/math", "*.c", 0, ("-I{}/newlib/libm/common",),
          only_compiles=True, source="newlib"),
    Suite("lwip", "src", "core/**/*.c", 0, ("-I{}/src/include",), only_compiles=True, source="lwip"),
)


@dataclass(frozen=True)
class Test:
    name: str
    suite: Suite
    file: Path

    @property
    def text(self) -> str:
        return self.file.read_text(encoding="latin-1")

    def part(self, count: int) -> int:
        """Which of so many parts holds the test, counted from 1. It is the same each time."""
        return zlib.crc32(self.name.encode()) % count + 1

    @property
    def sources(self) -> list[Path]:
        if self.suite.name != "builtins":
            return [self.file]
        return [self.file, self.file.with_stem(self.file.stem + "-lib"), self.file.parent / "lib/main.c"]

    @property
    def flags(self) -> list[str]:
        """The suite's, and those that a Tcl script beside the test sets for every target."""
        script = self.file.with_suffix(".x")
        lines = re.findall(r"^(?:set|lappend) additional_flags (.*)",
                           script.read_text() if script.exists() else "", re.MULTILINE)
        return [*(flag.format(unpacked(self.suite.source)) for flag in self.suite.flags),
                *" ".join(lines).replace('"', "").split()]


@functools.cache
def unpacked(source: str) -> Path:
    """What the suites need of a source that the toolchain pins, in the Hinoki cache."""
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hinoki"
    cache = Path(os.environ.get("HINOKI_CACHE") or usual).resolve()
    folder = cache / f"{source}-tests-{zlib.crc32(str(WANTED[source]).encode()):08x}"
    if not folder.exists():
        answer = subprocess.check_output([ROOT / "tools/toolchain/toolchain", "source", source], text=True)
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            subprocess.run(["tar", "-xf", answer.strip().removeprefix("tarball="), "-C", scratch,
                            "--no-same-owner", "--wildcards", "--no-wildcards-match-slash",
                            *(f"*/{wanted}" for wanted in WANTED[source])], check=True)
            try:
                next(Path(scratch).iterdir()).rename(folder)
            except OSError:
                if not folder.exists():  # else another run was quicker
                    raise
    return folder


def tests_of(suite: Suite) -> list[Test]:
    """Of a suite that is run, only those that are meant to be run on some target."""
    tests = []
    folder = unpacked(suite.source) / suite.folder
    for file in sorted(folder.glob(suite.pattern)):
        test = Test(f"{suite.name}/{file.relative_to(folder)}", suite, file)
        actions = re.findall(r'\{\s+dg-do\s+"?(\w+)', test.text)
        runs = "run" in actions if actions else suite.runs_by_default
        if (runs or suite.only_compiles) and not file.name.endswith("-lib.c"):
            tests.append(test)
    return tests
