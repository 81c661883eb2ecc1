"""Compiles, links and runs tests for one board, with the commands of a real build."""
import functools
import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dev.gcc_suites.directives import EVERYWHERE, Platform, Recipe, Unsupported, recipe_for
from dev.gcc_suites.results import Outcome, Result
from dev.gcc_suites.suites import LIBRARY_SUPPORT, ROOT, Test, unpacked

TASK_APP = Path(__file__).parent / "task"
PLACEHOLDER = "obj/app/placeholder.c.o"
# What most of libstdc++'s tests include. Precompiled, these halve the time that they take; more
# headers would cost each test more than they save.
USUAL_HEADERS = """testsuite_hooks.h algorithm deque fstream list map memory set sstream string
    unordered_map unordered_set vector""".split()
# Counted in CPU time, so that a busy machine changes no result.
CPU_SECONDS = 30
WALL_SECONDS = 1800


@dataclass(frozen=True)
class Layout:
    main_stack: int
    thread_count: int = 0
    thread_stack: int = 0


# By whether the board is small, and whether the test starts threads.
LAYOUTS = {
    (False, False): Layout(576 * 1024),
    (False, True): Layout(32 * 1024, 104, 4096),
    (True, False): Layout(6144),
    (True, True): Layout(2048, 4, 1280),
}


@functools.cache
def boards() -> dict[str, dict[str, Any]]:
    return {file.parent.name: tomllib.loads(file.read_text())
            for file in sorted(ROOT.glob("bsp/*/board.toml"))}


def usual_boards() -> list[str]:
    """Those that run all the project's tests."""
    return [name for name, description in boards().items() if "only" not in description.get("tests", {})]


def execute(command: list[str], folder: Path, cpu_seconds: int = CPU_SECONDS
            ) -> subprocess.CompletedProcess[str]:
    # The shell sets the limit, since Python would have to copy itself to do so.
    return subprocess.run(["sh", "-c", f'ulimit -t {cpu_seconds} && exec "$@"', "sh", *command],
                          cwd=folder, stdin=subprocess.DEVNULL, text=True, errors="replace",
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          env={**os.environ, "HINOKI_SDK": str(ROOT), "LC_ALL": "C"})


class Harness:
    """A build of the app in task/, whose kernel and runtime are then linked with test after test."""

    def __init__(self, board: str, layout: Layout, build_root: Path, settings: list[str]) -> None:
        build = subprocess.run(
            [ROOT / "tools/hinoki", "build", TASK_APP, "--board", board, "--build-dir", build_root,
             "--jobs=1", f"-DMAIN_STACK={layout.main_stack}", f"-DTHREAD_COUNT={layout.thread_count}",
             f"-DTHREAD_STACK={layout.thread_stack}", *(f"--set={setting}" for setting in settings)],
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if build.returncode != 0:
            sys.exit(f"{build.stdout}gcc-suites: error: the tests' task does not build for {board}")
        self.folder = build_root / board
        database = json.loads((self.folder / "compile_commands.json").read_text())
        self.c_compiler = self.compiler_of(database, "placeholder.c")
        self.cxx_compiler = self.compiler_of(database, "kernel_cfg_cxx.cpp")
        commands = subprocess.check_output(["ninja", "-t", "commands", "app.elf"], cwd=self.folder,
                                           text=True).splitlines()
        self.link_command = [word for word in shlex.split(commands[-1]) if "-Map=" not in word]
        # The launcher's check for changed sources would cost more than most tests.
        self.host_tool = shlex.split(next(line for line in commands if " configure " in line))[0]
        self.headers: dict[tuple[str, ...], str] = {}

    @staticmethod
    def compiler_of(database: list[dict[str, Any]], source: str) -> list[str]:
        """The builder's command, less what concerns only the SDK's headers, the profile or messages."""
        words: list[str] = next(entry["arguments"][:-2] for entry in database
                                if entry["file"].endswith(source))
        return [word for previous, word in zip(["", *words], words) if "-iquote" not in (previous, word)
                and not re.match(r"-(g$|[DIO]|W(?!a,)|fdiagnostics|f\w+-prefix-map)", word)] + ["-w"]

    def execute(self, command: list[str]) -> subprocess.CompletedProcess[str]:
        return execute(command, self.folder)

    @functools.cached_property
    def support_library(self) -> str:
        """What libstdc++'s tests share. Most of them need none of it."""
        sources = [unpacked("gcc") / LIBRARY_SUPPORT / f"testsuite_{name}.cc"
                   for name in ("allocator", "character", "hooks")]
        archiver = re.sub(r"[^-]+$", "ar", self.cxx_compiler[0])
        # As C++20 it would bring its own std::string, whose max_size is not that of older tests.
        compiler = [*self.cxx_compiler, "-std=gnu++17", f"-I{sources[0].parent}"]
        for command in ([*compiler, "-c", *map(str, sources)],
                        [archiver, "rcs", "support.a", *(f"{file.stem}.o" for file in sources)]):
            self.execute(command).check_returncode()
        return "support.a"

    def cxx_compiler_with(self, header_flags: tuple[str, ...]) -> list[str]:
        if not header_flags:
            return self.cxx_compiler
        if header_flags not in self.headers:
            header = self.headers[header_flags] = f"usual_headers{len(self.headers)}.h"
            (self.folder / header).write_text("".join(f"#include <{name}>\n" for name in USUAL_HEADERS))
            self.execute([*self.cxx_compiler, *header_flags, "-xc++-header", header]).check_returncode()
        # GCC takes a precompiled header only as the first.
        return [self.cxx_compiler[0], "-include", self.headers[header_flags], *self.cxx_compiler[1:]]

    def link(self, objects: list[str], recipe: Recipe) -> subprocess.CompletedProcess[str]:
        replacements = {PLACEHOLDER: objects, "app.elf": ["test.elf"]}
        link = [new for word in self.link_command for new in replacements.get(word, [word])]
        return self.execute([*link, "-fno-use-linker-plugin", "-Wl,--strip-debug",
                             *(flag for flag in recipe.flags if flag.startswith("-Wl,"))])

    def run(self, recipe: Recipe) -> Result:
        objects: list[str] = []
        for source in recipe.sources:
            objects.append(f"test{len(objects)}.o")
            compiler = (self.c_compiler if source.suffix == ".c"
                        else self.cxx_compiler_with(recipe.header_flags))
            step = self.execute([*compiler, *recipe.flags, "-c", str(source), "-o", objects[-1]])
            if step.returncode != 0:
                return Result(Outcome.FAILED, "does not compile", step.stdout)
        if not recipe.runs:
            return Result(Outcome.PASSED)

        step = self.link(objects, recipe)
        if re.search(r"undefined reference to .*__gnu_(test|cxx)::", step.stdout):
            step = self.link([*objects, self.support_library], recipe)
        if step.returncode != 0:
            if re.search(r"region `\w+' overflowed|will not fit in region|[Cc]ould not assign|"
                         r"section \.system_stack .* overlaps|overlaps section \.system_stack",
                         step.stdout):
                return Result(Outcome.TOO_LARGE, "does not fit the board's memory", step.stdout)
            return Result(Outcome.FAILED, "does not link", step.stdout)

        step = self.execute([self.host_tool, "sim", "test.elf", "--timeout", str(WALL_SECONDS)])
        if step.returncode != 0:
            killed = step.returncode < 0 or "QEMU has stopped" in step.stdout
            return Result(Outcome.FAILED, "does not end" if killed else f"exits with {step.returncode}",
                          step.stdout)
        if not re.search(recipe.output_pattern, step.stdout, re.DOTALL):
            return Result(Outcome.FAILED, "prints the wrong output", step.stdout)
        return Result(Outcome.PASSED)


class Target:
    def __init__(self, board: str, work: Path, settings: list[str]) -> None:
        self.board, self.work, self.settings = board, work, settings
        description = boards()[board]
        self.toolchain: str = description["toolchain"]
        self.is_small = all(memory["size"] < 1 << 20 for memory in description["memory"])
        self.harnesses: dict[bool, Harness] = {}

    def harness(self, threads: bool) -> Harness:
        if threads not in self.harnesses:
            self.harnesses[threads] = Harness(self.board, LAYOUTS[self.is_small, threads],
                                              self.work / ("threads" if threads else "plain"), self.settings)
        return self.harnesses[threads]

    @functools.cached_property
    def platform(self) -> Platform:
        harness = self.harness(threads=False)
        macros = harness.execute([*harness.c_compiler, "-dM", "-E", "-xc", os.devnull]).stdout
        has_wide_double = "__SIZEOF_DOUBLE__ 8" in macros
        features = EVERYWHERE | ({"double64plus", "ieee_floats"} if has_wide_double else set())
        cpu, *_, system = self.toolchain.split("-")
        return Platform(f"{cpu}-unknown-{system}", features, LAYOUTS[self.is_small, False].main_stack)

    def run(self, test: Test, level: str, more_flags: list[str]) -> Result:
        try:
            recipe = recipe_for(test, self.platform, level)
        except Unsupported as refusal:
            return Result(Outcome.UNSUPPORTED, str(refusal))
        recipe.flags += [f"-I{TASK_APP.parent / 'include'}", *more_flags]
        threads = test.suite.name == "30_threads" or bool(re.search(r"<p?thread(\.h)?>", test.text))
        return self.harness(threads).run(recipe)
