"""The translation units of the host tool and the firmware, with flags that clang accepts.

Clang has no SH or H8 target, so all firmware is read as 32-bit Arm, with our Arm libraries'
headers and its own board's.
"""
import functools
import json
import re
import shlex
import subprocess
import tomllib
from dataclasses import dataclass
from pathlib import Path

from dev.linter.files import ROOT, is_source

WORK = ROOT / ".build/lint"
DEFAULT_BOARD = "microbit"
# Between them these two apps compile every part of the SDK.
SDK_APPS = [ROOT / "tools/dev/linter/every_feature", ROOT / "templates/bare"]
NETWORK_APP = ROOT / "apps/tests/network"


@dataclass(frozen=True)
class Unit:
    source: Path
    flags: tuple[str, ...]

    @property
    def members(self) -> list[Path]:
        """The project's sources that it compiles: several, if it is a generated unity file."""
        if not self.source.is_relative_to(WORK):
            return [self.source]
        names = re.findall(r'^#include "(.+)"', self.source.read_text(), re.MULTILINE)
        return [(self.source.parent / name).resolve() for name in names]


def recipe(verb: str, target: str) -> subprocess.CompletedProcess[str]:
    result = subprocess.run([ROOT / "tools/toolchain/toolchain", verb, target], text=True,
                            stdout=subprocess.PIPE)
    if verb == "build" and result.returncode != 0:
        raise SystemExit(result.returncode)  # the recipe has said why
    return result


@functools.cache
def arm_flags(is_cxx: bool) -> tuple[str, ...]:
    paths = dict(line.split("=", 1) for line in recipe("build", "arm-none-eabi").stdout.splitlines())
    # Clang cannot read GCC's <stdatomic.h>. It can read newlib's, after <stdint.h>.
    folders = ["c++", "gcc", "c"] if is_cxx else ["c", "gcc"]
    return ("--target=thumbv6m-none-eabi", "-nostdinc", "-fsized-deallocation",
            # GCC's types on our CPUs, where clang would choose int.
            "-U__INT32_TYPE__", "-D__INT32_TYPE__=long", "-U__UINT32_TYPE__",
            "-D__UINT32_TYPE__=unsigned long",
            # To clang, <malloc.h> and <stdlib.h> would declare two different functions named free.
            "-D__nothrow__=", *([] if is_cxx else ["-include", "stdint.h"]),
            *(f"-isystem{paths['libraries']}/include/{folder}" for folder in folders))


def read_database(folder: Path, is_firmware: bool) -> list[Unit]:
    units = []
    for entry in json.loads((folder / "compile_commands.json").read_text()):
        source, directory = Path(entry["file"]), Path(entry["directory"])
        if not is_source(source):
            continue
        words = entry.get("arguments") or shlex.split(entry["command"])
        flags = list(arm_flags(source.suffix != ".c")) if is_firmware else []
        for previous, word in zip(words, words[1:]):
            if word.endswith("/gcc_macros.h"):  # for an editor, which has the board's own types
                continue
            if word.startswith("-I"):
                flags.append(f"-I{(directory / word[2:]).resolve()}")
            elif previous in ("-include", "-idirafter") or (previous == "-isystem" and not is_firmware):
                flags += [previous, str((directory / word).resolve())]
            elif re.fullmatch(r"-[DU].+|-std=.+|-f(no-)?(exceptions|rtti)", word):
                flags.append(word)
        units.append(Unit(source, tuple(flags)))
    return units


@functools.cache
def host_units() -> list[Unit]:
    subprocess.run(["cmake", "-S", ROOT / "tools", "-B", WORK / "host", "-G", "Ninja",
                    "-DHINOKI_TESTS=ON"], check=True, stdout=subprocess.DEVNULL)
    return read_database(WORK / "host", is_firmware=False)


@functools.cache
def all_units_of(app: Path, board: str) -> list[Unit]:
    folder = WORK / "apps" / app.relative_to(ROOT)
    subprocess.run([ROOT / "tools/hinoki", "generate", app, "--board", board, "--build-dir", folder],
                   check=True, capture_output=True, text=True)
    return read_database(folder / board, is_firmware=True)


def sdk_units(board: str) -> list[Unit]:
    has_ethernet = "ethernet" in tomllib.loads((ROOT / "bsp" / board / "board.toml").read_text())
    network = all_units_of(NETWORK_APP, board) if has_ethernet else []
    return [unit for app in SDK_APPS if app.exists() for unit in all_units_of(app, board)
            if unit.source.is_relative_to(WORK) or unit.source.suffix == ".c"
            ] + [unit for unit in network if unit.source.name == "unit_net.cpp"]


def app_units(app: Path, boards: list[str]) -> list[Unit]:
    """None if the app cannot be configured as it stands, as some tests intend."""
    manifest = app / "hinoki.toml"
    try:
        board = tomllib.loads(manifest.read_text()).get("board") if manifest.exists() else None
        units = all_units_of(app, board if board in boards else DEFAULT_BOARD)
    except (subprocess.CalledProcessError, ValueError):
        return []
    return [unit for unit in units if unit.source.is_relative_to(ROOT) and not any(
        unit.source.is_relative_to(folder) for folder in (WORK, ROOT / "sdk", ROOT / "bsp"))]


def app_folders(files: list[Path]) -> list[Path]:
    return sorted({file.parent for file in files
                   if (file.suffix == ".cfg" or file.name == "hinoki.toml")
                   and not file.is_relative_to(ROOT / "sdk") and file.parent.parent != ROOT / "bsp"})


def boards(build_toolchains: bool) -> dict[str, bool]:
    """Whether each board's toolchain is there. Configuring an app needs its preprocessor."""
    ready = {}
    for file in sorted(ROOT.glob("bsp/*/board.toml")):
        verb = "build" if build_toolchains or file.parent.name == DEFAULT_BOARD else "locate"
        target = tomllib.loads(file.read_text())["toolchain"]
        ready[file.parent.name] = recipe(verb, target).returncode == 0
    return ready


def folders_of(board: str) -> list[Path]:
    folder = ROOT / "bsp" / board
    arch = tomllib.loads((folder / "board.toml").read_text())["arch"]
    stub = ROOT / "sdk/services/gdb"
    return [folder, ROOT / "sdk/arch" / arch, *([stub, stub / arch] if (folder / "gdb").is_dir() else [])]


def standalone_unit(file: Path, board: str) -> Unit:
    """For a file that no unit reads: it borrows the flags of its kind."""
    host = [unit for unit in host_units() if any(
        file.parent == member.parent for member in unit.members)] if file.is_relative_to(
        ROOT / "tools") else []
    if host:
        return Unit(file, ("-xc++", *host[0].flags))
    is_c = file.suffix == ".c"
    model = next(unit for unit in all_units_of(SDK_APPS[0], board)
                 if unit.source.name == ("kernel_cfg.c" if is_c else "kernel_cfg_cxx.cpp"))
    return Unit(file, ("-xc" if is_c else "-xc++", *model.flags,
                       *(f"-I{folder}" for folder in folders_of(board))))
