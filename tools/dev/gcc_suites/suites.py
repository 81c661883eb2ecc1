"""Which of GCC's tests there are, and the options that their DejaGnu drivers give them."""
import os
import re
import subprocess
import sys
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
RELEASE = "gcc-12.2.0"
TORTURE = "gcc/testsuite/gcc.c-torture/execute"
LIBRARY_SUPPORT = "libstdc++-v3/testsuite/util"


@dataclass(frozen=True)
class Suite:
    name: str
    folder: str
    pattern: str
    sample_one_in: int
    flags: tuple[str, ...] = ()
    # A test gets the first of these that it accepts. C has none.
    standards: tuple[int, ...] = ()
    runs_by_default: bool = True


def compiler_suite(name: str, sample_one_in: int) -> Suite:
    return Suite(name, f"gcc/testsuite/g++.dg/{name}", "**/*.C", sample_one_in,
                 standards=(20, 17, 14, 11, 98), runs_by_default=False)


def library_suite(name: str, sample_one_in: int) -> Suite:
    return Suite(name, f"libstdc++-v3/testsuite/{name}", "**/*.cc", sample_one_in,
                 standards=(17, 20, 14, 11, 98))


SUITES = (
    Suite("execute", TORTURE, "*.c", 60),
    Suite("ieee", f"{TORTURE}/ieee", "*.c", 30, ("-fno-inline",)),
    Suite("builtins", f"{TORTURE}/builtins", "*.c", 30,
          ("-fno-tree-dse", "-fno-tree-loop-distribute-patterns", "-fno-tracer", "-fno-ipa-ra",
           "-fno-inline-functions", "-Wl,--allow-multiple-definition")),
    compiler_suite("eh", 20),
    compiler_suite("init", 40),
    compiler_suite("tls", 10),
    compiler_suite("coroutines", 50),
    library_suite("18_support", 40),
    library_suite("30_threads", 60),
)


@dataclass(frozen=True)
class Test:
    name: str
    suite: Suite
    file: Path

    @property
    def text(self) -> str:
        return self.file.read_text(encoding="latin-1")

    @property
    def is_in_sample(self) -> bool:
        return zlib.crc32(self.name.encode()) % self.suite.sample_one_in == 0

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
        return [*self.suite.flags, *" ".join(lines).replace('"', "").split()]


def find_tarball() -> Path:
    folder = os.environ.get("HINOKI_SOURCES")
    if not folder:
        subprocess.run([ROOT / "tools/install-packages", "gcc-12-source", "xz-utils"], check=True)
        folder = "/usr/src/gcc-12"
    for tarball in Path(folder).glob(f"{RELEASE}*.tar.*z"):
        return tarball
    sys.exit(f"gcc-suites: error: no tarball of {RELEASE} in {folder}")


def unpacked_sources() -> Path:
    """The suites' folders, in the Hinoki cache."""
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hinoki"
    cache = Path(os.environ.get("HINOKI_CACHE") or usual).resolve()
    folders = [suite.folder for suite in SUITES if not suite.folder.startswith(TORTURE + "/")]
    folders.append(LIBRARY_SUPPORT)
    unpacked = cache / f"{RELEASE}-tests-{zlib.crc32(str(folders).encode()):08x}"
    if not unpacked.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            subprocess.run(["tar", "-xf", find_tarball(), "-C", scratch, "--no-same-owner",
                            *(f"{RELEASE}/{folder}" for folder in folders)], check=True)
            try:
                Path(scratch, RELEASE).rename(unpacked)
            except OSError:
                if not unpacked.exists():  # else another run was quicker
                    raise
    return unpacked


def all_tests(sources: Path) -> list[Test]:
    """Those that are meant to be run, and not only compiled, on some target."""
    tests = []
    for suite in SUITES:
        folder = sources / suite.folder
        for file in sorted(folder.glob(suite.pattern)):
            test = Test(f"{suite.name}/{file.relative_to(folder)}", suite, file)
            actions = re.findall(r'\{\s+dg-do\s+"?(\w+)', test.text)
            runs = "run" in actions if actions else suite.runs_by_default
            if runs and not file.name.endswith("-lib.c"):
                tests.append(test)
    return tests
