"""Runs clang-tidy so that every file is read by at least one unit."""
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from dev.linter import cache, units
from dev.linter.files import ROOT, is_c_family, is_source
from dev.linter.units import Unit

# What Arm's rules say about another CPU's inline assembly means nothing. GCC checks it.
FOREIGN_ASSEMBLY = re.compile(r"error: .*(in asm|asm constraint|for constraint|register name)")
DIAGNOSTIC = re.compile(r"^(?=(?:.+:\d+:\d+: )?(?:fatal )?(?:error|warning): )", re.MULTILINE)


def run_unit(unit: Unit) -> tuple[list[Path], list[str]]:
    """Returns the files that the unit read, and the complaints."""
    inputs = cache.inputs_if_passed(unit)
    if inputs is not None:
        return inputs, []
    result = subprocess.run(
        ["clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy", unit.source, "--",
         *unit.flags, "-w", "-H", "-ferror-limit=0"],
        capture_output=True, text=True, errors="replace")
    headers = re.findall(r"^\.+ (.+)", result.stderr, re.MULTILINE)
    inputs = sorted({unit.source, *(Path(name).resolve() for name in set(headers))})
    diagnostics = [text for text in DIAGNOSTIC.split(result.stdout) if text.strip()]
    complaints = [text for text in diagnostics if not FOREIGN_ASSEMBLY.search(text.split("\n")[0])]
    if result.returncode < 0 or (result.returncode != 0 and not diagnostics):
        complaints.append(f"{unit.source}: clang-tidy failed:\n{result.stderr[-2000:]}")
    if not complaints:
        cache.record_pass(unit, inputs)
    return inputs, complaints


def candidate_units(files: list[Path], everything: list[Path], boards: list[str],
                    pool: ThreadPoolExecutor) -> list[Unit]:
    def touches(*folders: Path) -> bool:
        return any(file.is_relative_to(folder) for file in files for folder in folders)

    found = units.host_units() if touches(ROOT / "tools") else []
    apps = [app for app in units.app_folders(everything) if touches(app)]
    if touches(ROOT / "sdk", ROOT / "bsp"):
        found = sum(pool.map(units.sdk_units, boards), found)
    return sum(pool.map(lambda app: units.app_units(app, boards), apps), found)


def check(files: list[Path], everything: list[Path], all_boards: bool) -> bool:
    if not files:
        return True
    # This also installs the libraries whose headers the host tool needs.
    subprocess.run([ROOT / "tools/hinoki", "--version"], check=True, stdout=subprocess.DEVNULL)
    ready = units.boards(all_boards)
    boards = [board for board in ready if ready[board]]
    owners = {folder: board for board in sorted(ready, key=lambda name: ready[name])
              for folder in units.folders_of(board)}
    if len(boards) < len(ready):
        print("lint: left out, for want of a toolchain:", *sorted(set(ready) - set(boards)))

    def board_of(file: Path) -> str:
        return next((owners[folder] for folder in file.parents if folder in owners),
                    units.DEFAULT_BOARD)

    unread = {file for file in files if board_of(file) in boards}
    complaints: set[str] = set()
    # A file that changes while it is being checked must not be recorded as having passed.
    for file in filter(is_c_family, everything):
        cache.content(file)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        def run(chosen: list[Unit]) -> None:
            for inputs, found in pool.map(run_unit, dict.fromkeys(chosen)):
                unread.difference_update(inputs)
                for complaint in found:
                    if complaint not in complaints:
                        print(cache.portable(complaint), end="", flush=True)
                    complaints.add(complaint)

        folders = {file.parent for file in unread if not is_source(file)}
        try:
            run([unit for unit in candidate_units(files, everything, boards, pool)
                 if any(member in unread or member.parent in folders for member in unit.members)
                 or (unit.source.name == "kernel_cfg.c" and any(
                     folder in owners for folder in folders))])
            run([units.standalone_unit(file, board_of(file)) for file in sorted(unread)])
        except subprocess.CalledProcessError as error:
            print(error, error.stderr or "", sep="\n", file=sys.stderr)
            return False
    return not complaints and not unread
