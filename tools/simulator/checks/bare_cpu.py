"""Assembles programs for a CPU, and runs them on our core as other simulators would."""
import dataclasses
import fcntl
import functools
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def output_of(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


@functools.cache
def tool_prefix(target: str) -> str:
    lines = output_of(ROOT / "tools/toolchain/toolchain", "build", target).decode().splitlines()
    return dict(line.split("=", 1) for line in lines)["prefix"]


@functools.cache
def bare_run() -> Path:
    build = ROOT / ".build/host"
    output_of(ROOT / "tools/hinoki", "--version")
    with open(build / "launcher.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        output_of("ninja", "-C", build, "simulator_bare_run")
    return build / "dev/simulator_bare_run"


@dataclasses.dataclass(frozen=True)
class Cpu:
    name: str
    target: str
    assembler_flags: tuple[str, ...]
    linker_flags: tuple[str, ...]

    def tool(self, name: str) -> str:
        return tool_prefix(self.target) + name

    def build(self, source: Path, elf: Path, *assembler_flags: str,
              link: tuple[str, ...] = ()) -> None:
        objects = elf.with_suffix(".o")
        output_of(self.tool("as"), *self.assembler_flags, *assembler_flags, "-I", source.parent,
                  source, "-o", objects)
        output_of(self.tool("ld"), *self.linker_flags, *link, objects, "-o", elf)

    def run(self, elf: Path, *report: Path) -> "subprocess.CompletedProcess[bytes]":
        return subprocess.run([bare_run(), self.name, "run", elf, *report], capture_output=True)


SH3 = Cpu("sh3", "sh-elf", ("--isa=sh3", "--little"), ("-EL", "-m", "shlelf"))
H8 = Cpu("h8300h", "h8300-elf", (), ("-m", "h8300helf"))
ARMV6M = Cpu("armv6m", "arm-none-eabi", ("-mcpu=cortex-m0",), ("-e", "start"))
CPUS = {cpu.name: cpu for cpu in (SH3, H8, ARMV6M)}
