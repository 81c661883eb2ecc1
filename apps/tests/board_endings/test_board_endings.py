"""The services on the real UART, and the ways in which a board starts over."""
import re
from pathlib import Path

import pytest


@pytest.fixture
def app(build_app):
    return build_app(Path(__file__).parent)


def after_choice(result):
    return result.stdout.partition(" on port ")[2].splitlines()[1:]


def test_nothing_is_lost_at_either_end(app):
    result = app.run("x")
    assert result.lines[0] == "before the kernel"
    assert after_choice(result) == [
        "0" * 200, "-- buffered messages --",
        *(f"buffered {n}" for n in range(10)), *(f"shutdown {n}" for n in range(64))]


def test_lines_never_tear_each_other(app):
    lines = after_choice(app.run("m"))
    assert "polled from a handler" in lines
    assert [line for line in lines if line.startswith("stdout")] == [
        f"stdout {n} of the printer task" for n in range(60)]
    assert [line for line in lines if line.startswith("log")] == [
        f"log {n}{0:200}" for n in range(20)]
    assert all(re.fullmatch(r"(stdout|log) .*|polled from a handler|-- .* --", line)
               for line in lines)


@pytest.mark.needs("patient-console")
def test_long_input_comes_back_whole(app):
    text = "".join(f"line {n} of the input\n" for n in range(100)) + "."
    result = app.run("e" + text)
    # The app does not read for 50 ms, so it rightly asks for a pause then.
    assert re.sub("[\x11\x13]", "", result.stdout).endswith(text)


def test_a_short_session_carries_no_control_bytes(app):
    assert not re.search("[\x00-\x09\x0b-\x1f]", app.run("ehello\n.").stdout)


def test_a_failed_assertion_names_itself(app):
    assert re.search(r"app\.c:\d+: Assertion `choice != 'a'' failed", app.run("a", status=1).stdout)


def test_a_failed_fatal_call_names_itself(app):
    assert "E_ID from `sig_sem(99)'" in app.run("s", status=1).stdout


def test_a_reset_starts_afresh_but_keeps_noinit(app):
    assert app.run("r").lines[-1] == "after the reset: 7 0"


@pytest.mark.needs("watchdog")
def test_the_watchdog_bites_only_when_starved(app):
    lines = app.run("w").lines
    assert "fed, timeout 20" in lines
    assert lines[-1] == "after the reset: 7 0"


@pytest.mark.board_has("run.console_port")
def test_both_port_numberings_reach_the_console(app, build_app):
    assert "q on port 2" in app.run("q").lines
    newer = build_app(Path(__file__).parent, "--set", "port_numbering=jsp-1.4.3",
                      "--set", "serial_ports=3")
    assert "q on port 1" in newer.run("q").lines
