"""`hinoki run`, `sim` and `monitor`, on one app that reads from its console what to do."""
import os
import pty
import re
import select
import signal
import subprocess
import termios
import time
from pathlib import Path

import pytest

PROBE = Path(__file__).parent / "probe"
HINOKI = Path(__file__).parents[1] / "hinoki"
PATIENCE = 300


@pytest.fixture(scope="session")
def probe(build_app):
    return build_app("tools/runner/probe")


def frames(text):
    """The function of each frame, with the comment on its source line."""
    source = (PROBE / "app.c").read_text().splitlines()
    found = re.findall(r"#\d+ +0x\w+ in (\w+) at .*app\.c:(\d+)\n", text)
    return [(name, *re.findall(r"/\* (.*) \*/", source[int(line) - 1])) for name, line in found]


CALLERS = [("descend", "the call"), ("descend", "the recursion"), ("descend", "the recursion"),
           ("probe_task",)]


def read_until(descriptor, wanted):
    text = b""
    while wanted not in text:
        assert select.select([descriptor], [], [], PATIENCE)[0], text
        more = os.read(descriptor, 4096)
        assert more, text
        text += more
    return text


def children_of(pid):
    return [int(word) for file in Path(f"/proc/{pid}/task").glob("*/children")
            for word in file.read_text().split()]


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_only_the_console_goes_to_standard_output(probe):
    assert probe.run(input="?").stdout == "ready\ndone\n"


@pytest.mark.parametrize("case, status", [("x", 7), ("X", 1)])
def test_exit_status(probe, case, status):
    assert "error" not in probe.run(input=case, status=status).stderr


def test_no_byte_is_lost_either_way(probe):
    text = "".join(f"line {number}\n" for number in range(600))
    assert probe.run(input=f"e{text}.").stdout == f"ready\n{text}done\n"


def test_runs_repeat_exactly(probe):
    first = probe.run(input="m").stdout
    assert len(first.splitlines()) == 7
    assert probe.run(input="m").stdout == first


def test_timeout(probe):
    assert "did not end within" in probe.run(input="l", status=124, timeout=0.3).stderr


def test_a_fault_gives_cause_task_and_backtrace(probe):
    errors = probe.run(input="f", status=1).stderr
    assert re.search("error: CPU fault.*, in task PROBE_TASK\n", errors)
    assert frames(errors) == [("trap", "fault"), *CALLERS]


def test_a_report_gives_a_backtrace(probe):
    assert frames(probe.run(input="a", status=1).stderr) == [("give_up", "abort"), *CALLERS]


def test_memory_that_is_not_there(probe):
    errors = probe.run(input="n", status=1).stderr
    assert ", in task PROBE_TASK\n" in errors
    assert frames(errors) == [("read_nowhere", "nowhere"), *CALLERS]


def test_sim_takes_the_board_from_an_elf_file(hinoki, probe):
    assert hinoki("sim", probe.elf, input="x", status=7).stdout == "ready\n"


@pytest.mark.board_has("run.simulator")
def test_sim_runs_s_records(hinoki, probe):
    result = hinoki("sim", "--board", probe.board, probe.elf.with_suffix(".srec"),
                    "--timeout", PATIENCE, input="?")
    assert result.stdout == "ready\ndone\n"


@pytest.mark.board_has("arch", "armv6m")
def test_sim_refuses_an_image_for_another_board(hinoki, probe):
    assert "built for microbit" in hinoki("sim", "-b", "ms7727cp01", probe.elf, status=1).stderr


@pytest.mark.board_has("run.qemu")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_qemu_does_not_outlive_us(probe, number):
    with subprocess.Popen([HINOKI, "sim", probe.elf, "--qemu", "--timeout", str(PATIENCE)],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        read_until(process.stdout.fileno(), b"ready")
        (qemu,) = children_of(process.pid)
        process.send_signal(number)
        assert process.wait() in (128 + number, -signal.SIGKILL)
    deadline = time.monotonic() + PATIENCE
    while is_alive(qemu) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not is_alive(qemu)


@pytest.fixture
def terminal():
    ends = pty.openpty()
    yield ends
    for end in ends:
        os.close(end)


def on_terminal(probe, device):
    return subprocess.Popen([HINOKI, "sim", probe.elf, "--timeout", str(PATIENCE)],
                            stdin=device, stdout=device, stderr=device, start_new_session=True)


def test_a_terminal_is_raw_until_the_quit_key(probe, terminal):
    keyboard, device = terminal
    modes = termios.tcgetattr(device)
    with on_terminal(probe, device) as process:
        read_until(keyboard, b"ready\r\n")
        os.write(keyboard, b"k<\x03>")
        assert read_until(keyboard, b">") == b"<\x03>"
        os.write(keyboard, b"\x1d")
        assert process.wait() == 0
    assert termios.tcgetattr(device) == modes


def test_time_keeps_pace_on_a_terminal(probe, terminal):
    keyboard, device = terminal
    with on_terminal(probe, device) as process:
        read_until(keyboard, b"ready")
        start = time.monotonic()
        os.write(keyboard, b"d")
        assert process.wait() == 0
    # The program delays for 2 s. A slow host only makes that longer.
    assert time.monotonic() - start > 1.5


def test_monitor_passes_the_console_and_adds_a_backtrace(probe):
    report = probe.run(input="f", status=1).stdout.replace("\n", "\r\n").encode()
    cable, device = pty.openpty()
    pipe = subprocess.PIPE
    with subprocess.Popen([HINOKI, "monitor", probe.folder, "--board", probe.board, "--port",
                           os.ttyname(device), "--timeout", str(PATIENCE)],
                          stdin=pipe, stdout=pipe, stderr=pipe) as process:
        os.write(process.stdin.fileno(), b"typed")
        read_until(cable, b"typed")
        os.write(cable, report)
        assert read_until(process.stdout.fileno(), b"!! end\r\n") == report
        os.close(device)
        os.close(cable)
        errors = process.stderr.read().decode()
    assert frames(errors) == [("trap", "fault"), *CALLERS]
    assert process.returncode == 1 and "was lost" in errors


@pytest.mark.one_board
def test_monitor_holds_its_input_between_xoff_and_xon(probe):
    cable, device = pty.openpty()
    pipe = subprocess.PIPE
    with subprocess.Popen([HINOKI, "monitor", probe.folder, "--board", probe.board, "--port",
                           os.ttyname(device), "--timeout", str(PATIENCE)],
                          stdin=pipe, stdout=pipe, stderr=pipe) as process:
        keyboard, screen = process.stdin.fileno(), process.stdout.fileno()
        os.write(keyboard, b"first")
        read_until(cable, b"first")
        os.write(cable, b"a\x13b")
        assert read_until(screen, b"b") == b"ab"
        os.write(keyboard, b"pasted" * 50 + b".")
        # Each echo shows that the monitor has been round its loop again.
        for mark in b"1", b"2", b"3":
            os.write(cable, mark)
            read_until(screen, mark)
        assert select.select([cable], [], [], 0)[0] == []
        os.write(cable, b"\x11c")
        assert read_until(screen, b"c") == b"c"
        assert read_until(cable, b".") == b"pasted" * 50 + b"."
        process.terminate()
    os.close(device)
    os.close(cable)
