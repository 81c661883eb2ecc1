"""A running watchdog cuts short nothing that the SDK does, and still ends a program that hangs."""
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.needs("watchdog")
FOLDER = Path(__file__).parent
LONG_LINE = "one of thirty lines that take their time"


@pytest.fixture
def app(build_app):
    return build_app(FOLDER)


def was_reset(result):
    return "the board was reset" in result.stderr


def test_a_report_and_its_trace_are_whole(app):
    result = app.run("!", status=1)
    assert not was_reset(result)
    assert "!! end" in result.lines and result.lines[-1] == "~~ end"
    assert "sensor lost" in result.stderr and "in main_task at" in result.stderr


@pytest.mark.parametrize("choice, status", [("x", 0), ("k", 1)], ids=["shutdown", "hook"])
def test_last_words_are_whole(app, choice, status):
    result = app.run(choice, status=status)
    assert not was_reset(result)
    assert result.lines.count(LONG_LINE) == 30


@pytest.mark.parametrize("choice, whole", [("h", "!! end"), ("p", "started"), ("t", "~~ end")],
                         ids=["in the hook", "while printing", "after a trace dump"])
def test_a_hang_is_still_ended(app, choice, whole):
    before, found, _ = app.run(choice).stdout.partition("after the reset")
    assert found and whole in before


@pytest.mark.parametrize("choice", ["r", "R"], ids=["short", "long"])
def test_the_next_program_is_left_alone(app, choice):
    lines = app.run(choice).lines
    assert lines[:4] == ["started", choice, "after the reset", "left alone"]


def test_a_halted_board_stays_halted(hinoki, app, tools, tmp_path):
    """Without the symbol, the run does not end where the halt begins."""
    subprocess.run([tools["prefix"] + "objcopy", "--redefine-sym", "hinoki_halt=stay",
                    "--redefine-sym", "_hinoki_halt=_stay", app.elf, tmp_path / "app.elf"],
                   check=True)
    # A board that cannot stop its watchdog never sleeps, so that run ends with the timeout.
    result = hinoki("sim", tmp_path / "app.elf", "--timeout", 5, input="x", status=None)
    assert result.lines[-1] == "~~ end" and not was_reset(result)


def test_a_report_with_no_kernel_is_whole(hinoki, board, tmp_path):
    cause = "a long story " * 20
    (tmp_path / "main.c").write_text(
        "#include <hinoki/board.h>\n#include <hinoki/report.h>\n"
        f'int main(void) {{ hinoki_watchdog_start(5); hinoki_report("{cause}"); }}\n')
    result = hinoki("run", tmp_path, "--board", board, "--timeout", 60, status=1)
    assert result.lines == [f"!! {cause}", "!! end"]


@pytest.mark.long_on_minor_boards
def test_a_stop_in_the_debugger_may_last(hinoki, board, fact, tmp_path):
    commands = ["break main_task", "continue", "monitor input g", "break eat", "continue",
                "x/2000xb main_task", "next", "continue", "continue", "continue", "print meals"]
    result = hinoki("debug", FOLDER, "--board", board, "--build-dir", tmp_path, "--virtual",
                    "--", "-nx", "-batch", *(word for each in commands for word in ("-ex", each)),
                    timeout=600)
    assert "$1 = 3" in result.lines
    assert result.lines.count(LONG_LINE) == (30 if fact("debug.server") == "stub" else 0)
