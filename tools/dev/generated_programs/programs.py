"""Generates a program, and learns its right result from the host's compiler."""
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

from dev.gcc_suites.directives import Recipe
from dev.gcc_suites.suites import ROOT
from dev.gcc_suites.target import execute
from dev.generated_programs import expressions, fields
from dev.generated_programs.cases import HERE, Case, program_of

# What takes the host longer than this would take a simulator minutes.
HOST_SECONDS = 0.2


def output_on_host(sources: list[Path], flags: list[str], seconds: float | None = None) -> str:
    program = sources[0].with_suffix("")
    subprocess.run(["gcc", "-w", "-Wno-packed-bitfield-compat", *flags, *sources, "-o", program], check=True)
    try:
        return subprocess.check_output([program], text=True, timeout=seconds)
    finally:
        program.unlink()


def from_cases(cases: list[Case], file: Path) -> Recipe:
    file.write_text(program_of(cases))
    sources, flags = [file, HERE / "driver.c"], [f"-I{HERE}"]
    return Recipe(sources, [*flags, f"-DDIGESTS={output_on_host(sources, flags)}"])


def from_csmith(seed: int, file: Path) -> Recipe | None:
    """None if the program does not end soon: csmith makes no promise of that."""
    subprocess.run([ROOT / "tools/install-packages", "csmith", "libcsmith-dev"], check=True)
    # Unions would show the byte order, and pointers into packed structures would be misaligned.
    style = ["--no-packed-struct"] if seed % 2 == 0 else ["--no-pointers"]
    made = execute(["csmith", "--seed", str(seed), "--no-unions", "--no-argc", "--concise",
                    "--max-funcs", "5", "--max-array-len-per-dim", "4", *style], file.parent)
    made.check_returncode()
    # A long is as wide as an int on the boards, but not on the host.
    file.write_text(re.sub(r"\b(0x[0-9A-F]+U?|\d+U?)L\b", r"\1", made.stdout))
    flags = ["-I/usr/include/csmith"]
    try:
        return Recipe([file], flags, re.escape(output_on_host([file], flags, HOST_SECONDS).strip()) + r"\s")
    except subprocess.TimeoutExpired:
        return None


# Each kind's generator, and how many seeds it is tried with unless the user says.
KINDS: dict[str, tuple[Callable[[int, Path], Recipe | None], int]] = {
    "fields": (lambda seed, file: from_cases(fields.cases(seed), file), fields.program_count()),
    "expressions": (lambda seed, file: from_cases(expressions.cases(seed), file), 40),
    "csmith": (from_csmith, 100),
}
