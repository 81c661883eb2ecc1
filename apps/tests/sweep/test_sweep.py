"""Sweeps the kernel and the runtime. `-rP` shows the figures."""
import re
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
LEAST_RAM = 32 << 10
OURS = ("sdk/kernel/", "sdk/arch/", "sdk/runtime/")
# These run only once the program is crashing or ending, which no passing case does. The H8's entry
# code is mostly a stub for each vector, which the CPU enters masked.
ENDINGS = re.compile(r"(report|report_output|crash_record|terminate|type_name|error_code|shutdown|"
                     r"fault|halt)\.|h8300h/entry")
# The cases that lean most on the port and the unwinder, and the files that the .cfg needs.
PORT_CASES = "race handlers timeouts services task_ends exceptions rare_paths".split()


@pytest.fixture
def sweep(hinoki, repository, board, fact, tmp_path):
    """A board with too little RAM for the app is swept as the same board with a larger chip."""
    chosen = board
    if (ram := max(each["size"] for each in fact("memory") if "RAM" in each["name"])) < LEAST_RAM:
        chosen = shutil.copytree(repository / "bsp" / board, tmp_path / "roomy")
        facts = chosen / "board.toml"
        facts.write_text(facts.read_text().replace(f"size = {ram:#x}\n", f"size = {LEAST_RAM:#x}\n"))
    return lambda *flags, app=HERE: hinoki("test", app, "--board", chosen, "--build-dir",
                                           tmp_path / "build", "--sweep", *flags).stdout


@pytest.mark.long_on_minor_boards
@pytest.mark.board_has("run.simulator")
def test_no_point_of_the_port_fails(sweep, tmp_path):
    app = shutil.copytree(HERE, tmp_path / "app", ignore=shutil.ignore_patterns("build"))
    (tmp_path / "runtime_common").symlink_to(HERE.parent / "runtime_common")
    for source in app.glob("*.cpp"):
        if source.stem not in PORT_CASES:
            source.unlink()
    output = sweep(app=app)
    assert ": 0 points" not in output
    assert int(re.search(r"(\d+) points at", output)[1]) >= 50_000


@pytest.mark.long_on_other_boards
@pytest.mark.board_has("run.simulator")
def test_no_point_fails(sweep, board):
    output = sweep("--coverage")
    points, addresses = map(int, re.search(r"(\d+) points at (\d+) distinct", output).groups())
    rows = [row for row in map(str.split, output.splitlines())
            if len(row) == 5 and row[4].startswith(OURS)]
    everything = sum(int(count) for row in rows for count in row[:3])
    rows = [row for row in rows if not ENDINGS.search(row[4])]
    swept, missed, never_run = (sum(int(row[column]) for row in rows) for column in range(3))
    print(f"{board}: {points} points, {addresses} addresses; {swept} swept, {missed} missed, "
          f"{never_run} never run; {everything} with the endings")
    assert ": 0 points" not in output
    assert points >= 100_000
    assert swept >= 0.9 * (swept + missed + never_run)


# Coverage is not asked of this build, in which the kernel's code lies inside its callers.
@pytest.mark.long
@pytest.mark.board_has("run.simulator")
def test_no_point_fails_in_release(sweep, board):
    output = sweep("--profile", "release")
    points = int(re.search(r"(\d+) points at", output)[1])
    print(f"{board}: {points} points")
    assert points >= 100_000
