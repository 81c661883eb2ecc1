"""The standard streams, shared by tasks."""
import re

import pytest

pytestmark = pytest.mark.long_on_minor_boards


@pytest.fixture
def run(build_app, profile):
    app = build_app("apps/tests/runtime_streams", "--profile", profile)
    return lambda case, status=0: app.run(input=case + "\n", status=status)


def marked(result):
    return [line[1:] for line in result.lines if line.startswith("@")]


def test_lines_of_tasks_that_preempt_each_other_stay_whole(run):
    lines = marked(run("preempted_lines"))
    assert sorted(lines) == ["a" * 120] * 100 + ["b" * 120] * 100
    assert lines != sorted(lines), "the tasks never raced"


def test_a_line_stays_whole_while_its_task_waits(run):
    assert marked(run("waiting_lines")) == ["bbb", "aaa"]


def test_termination_inside_printf_leaves_the_others_printing(run):
    result = run("terminated_printer")
    assert marked(result) == [str(number) for number in range(100)]
    assert any(re.fullmatch(r"victim victim \d+( victim){3}", line) for line in result.lines)


def test_printf_works_where_it_cannot_wait_for_the_stream(run):
    assert marked(run("every_context")) == [
        "dispatch disabled", "cpu locked", "in a handler", "holder goes on",
        "ended without a line break"]


def test_setvbuf_can_turn_buffering_off(run):
    assert marked(run("unbuffered", 1)) == ["at once"]


def test_exit_flushes_every_stream(run):
    assert marked(run("buffered_at_exit")) == ["from the task", "from atexit", "from the port"]


def test_input_comes_from_the_console_after_the_prompt(run):
    prompt, answer = marked(run("input\n41"))
    assert prompt.startswith("number? ") and answer == "42"
