"""`hinoki test --sweep` finds each planted bug, names the place, and replays it."""
import re
import shlex
from pathlib import Path

import pytest

APP = Path(__file__).parent
SOURCE = (APP / "races.c").read_text().splitlines()
simulated = pytest.mark.board_has("run.simulator")


def line_of(comment):
    return 1 + next(index for index, line in enumerate(SOURCE) if comment in line)


@pytest.fixture
def sweep(hinoki, build_app, board):
    def run(name, status):
        return hinoki("test", build_app(APP).folder, "--board", board, "--sweep", "--filter", name,
                      status=status).stdout
    return run


def test_no_bug_shows_without_a_sweep(hinoki, build_app, board):
    assert "11 passed, 0 failed" in hinoki("test", build_app(APP).folder, "--board", board).stdout


@simulated
@pytest.mark.parametrize("name, interrupt", [
    ("unguarded_increment", "the tick"),
    ("unguarded_against_a_chosen_interrupt", "interrupt 0x"),
])
def test_an_unguarded_increment(sweep, name, interrupt):
    output = sweep(name, 1)
    assert "check failed: count ==" in output
    assert f"races.c:{line_of('the unguarded increment')}: {interrupt}" in output
    assert re.search(r"arrived before `(add|inc|mov).*` at 0x", output), output


@simulated
def test_a_lost_wake_up(sweep):
    output = sweep("lost_wake_up", 1)
    assert "TIMEOUT lost_wake_up: it hangs" in output
    assert f"races.c:{line_of('the window opens')}: the tick arrived" in output


@simulated
def test_a_removed_heap_lock(sweep):
    output = sweep("removed_heap_lock", 1)
    assert re.search(r"runtime/(arena|heap)\.\w+:\d+: the tick arrived", output), output


@simulated
def test_guarded_code_passes(sweep):
    assert len(re.findall(r"^pass +guarded_\w+: \d\d+ points", sweep("guarded_*", 0), re.M)) == 2


@simulated
@pytest.mark.parametrize("name, complaint", [
    ("checked_at_exit", "check failed: count == 2"),
    ("wrong_exit_status", "the program exited with status 1"),
    ("skipped_by_the_race", "skipped only because of the interrupt: lost one"),
])
def test_a_sweep_passes_only_if_all_went_well(sweep, name, complaint):
    assert complaint in sweep(name, 1)


# The H8's controller cannot disable a source, so there the sweep's interrupt does arrive.
@simulated
@pytest.mark.board_has("arch", "sh3", "armv6m")
def test_a_sweep_whose_interrupt_never_arrives_fails(sweep):
    assert "never arrived, so region 2 was not tested" in sweep("interrupt_never_enabled", 1)


@simulated
def test_a_region_must_end(sweep):
    assert "has no HINOKI_SWEEP_END" in sweep("unended_region", 1)


@simulated
def test_the_printed_command_replays_the_failure(hinoki, sweep):
    output = sweep("unguarded_increment", 1)
    address = re.search(r"` at (0x\w+)", output)[1]
    command = shlex.split(re.search(r"^  hinoki (test .*)", output, re.M)[1])
    session = hinoki(*command, "--", "-batch", "-ex", "print/x $pc", "-ex", "continue",
                     "-ex", "print 'races.c'::count").stdout
    assert f"$1 = {address}" in session
    assert "hinoki_test_failing" in session.split("$1")[1]
    assert "$2 = 1" in session


@pytest.mark.board_has("run.qemu")
def test_qemu_cannot_sweep(hinoki, board):
    refusal = hinoki("test", APP, "--board", board, "--sweep", "--qemu", status=2)
    assert "our simulator" in refusal.stderr
