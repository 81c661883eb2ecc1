"""Sweeps the kernel and the runtime. `-rP` shows the figures."""
import re
from pathlib import Path

import pytest

OURS = ("sdk/kernel/", "sdk/arch/", "sdk/runtime/")
# These run only once the program is crashing or ending, which no passing case does. The H8's entry
# code is mostly a stub for each vector, which the CPU enters masked.
ENDINGS = re.compile(r"(report|crash_record|terminate|type_name|error_code|shutdown|fault|halt)\.|"
                     r"h8300h/entry")


@pytest.mark.board_has("run.simulator")
def test_no_point_fails(hinoki, build_app, board):
    output = hinoki("test", build_app(Path(__file__).parent).folder, "--board", board, "--sweep",
                    "--coverage").stdout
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
@pytest.mark.board_has("run.simulator")
def test_no_point_fails_in_release(hinoki, build_app, board):
    app = build_app(Path(__file__).parent, "--profile", "release")
    output = hinoki("test", app.folder, "--board", board, *app.flags, "--sweep").stdout
    points = int(re.search(r"(\d+) points at", output)[1])
    print(f"{board}: {points} points")
    assert points >= 100_000
