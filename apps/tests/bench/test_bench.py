"""The bench as a user meets it: tests on the host, parts in hinoki.toml, and the ties of a run."""
import contextlib
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tty
import types
from pathlib import Path
from xml.etree import ElementTree

import pytest

HERE = Path(__file__).parent
pytestmark = pytest.mark.board_has("run.simulator")


@pytest.fixture(scope="session")
def app(build_app):
    return build_app(HERE)


@pytest.fixture(scope="session")
def wiring(board):
    return types.SimpleNamespace(**json.loads((HERE / "bench/wiring.json").read_text())[board])


@pytest.fixture(scope="session")
def whole_run(hinoki, app, tmp_path_factory):
    report = tmp_path_factory.mktemp("report") / "junit.xml"
    result = hinoki("test", app.folder, "--board", app.board, "--junit", report, "--timeout", 600,
                    status=1, cwd=app.folder)
    return result, report


def test_each_test_gets_its_verdict(whole_run, wiring):
    result, report = whole_run
    verdicts = dict(reversed(each) for each in
                    re.findall(r"^(pass|skip|FAIL|CRASH|TIMEOUT) +(test_[^\s:]+)", result.stdout, re.M))
    assert {name: word for name, word in verdicts.items() if word != "pass"} == {
        "test_wrongly_expects": "FAIL", "test_wrongly_crashes": "CRASH",
        "test_wrongly_resets": "CRASH", "test_wrongly_exits": "CRASH",
        **({} if wiring.second_port else {"test_a_second_port_runs_at_its_rate": "skip"})}, result
    assert len(verdicts) == len(ElementTree.parse(report).findall(".//testcase")) > 30


def test_a_failure_shows_its_place_and_the_exchange_and_repeats(hinoki, app, wiring, whole_run):
    result = hinoki("test", app.folder, "--board", app.board, "--filter", "*wrongly_expects", status=1,
                    cwd=app.folder)
    assert "bench/test_verdicts.py:7: in test_wrongly_expects" in result.lines
    assert [line[14:] for line in result.lines if re.match(r" +\d\.\d{6}  ", line)] == [
        r"console -> 'ready\r\n'", f"{wiring.input} <- high", "console <- 'i'",
        r"console -> 'high\r\n'", r"console -> 'done\r\n'", "gave up waiting"]
    assert "\n".join(result.lines[:-1]) in whole_run[0].stdout


def test_a_sweep_cuts_the_power_in_each_write(hinoki, app):
    command = "test", app.folder, "--board", app.board, "--sweep", "--filter"
    result = hinoki(*command, "*only_the_page*", "--filter", "*in_place", status=1)
    assert "pass    test_a_cut_changes_only_the_page_that_is_being_written: 6 power cuts" in result.lines
    assert "This came after the power was cut in write 2 to storage, half-way through it." in result.lines
    assert "nothing to sweep" in hinoki(*command, "test_the_console_answers", status=1).stderr


@pytest.fixture
def own_copy(app, tmp_path):
    return shutil.copytree(HERE, tmp_path / "my app [1]", ignore=shutil.ignore_patterns("test_*.py"))


@pytest.mark.one_board
def test_a_test_that_hangs_or_cannot_be_read_is_reported(hinoki, board, own_copy):
    (own_copy / "bench/test_own.py").write_text(
        "import os\ndef test_loops():\n    while True: pass\ndef test_dies(): os._exit(0)\n")
    result = hinoki("test", own_copy, "--board", board, "--filter", "*loops", "--timeout", 0.5, status=1)
    assert result.lines[0] == "TIMEOUT test_loops: it did not end within 0.5 s"
    assert hinoki("test", own_copy, "--filter", "*dies", status=1).lines[0].startswith("CRASH")
    (own_copy / "bench/test_own.py").write_text("def test_broken(:\n")
    assert "SyntaxError" in hinoki("test", own_copy, status=1).stderr


@pytest.mark.one_board
@pytest.mark.parametrize("keys, message", [
    ('kind = "24lc265"', "2:1: error: unknown kind '24lc265'; did you mean '24lc256'?"),
    ('kind = "level"\npin = "nowhere"', "3:1: error: unknown pin 'nowhere'"),
    ('kind = "voltage"\npin = "PIN"\nvolts = 12', "4:1: error: 'volts' must be from 0 to "),
    ('kind = "voltage"\npin = "PIN"\ncsv = "in.csv"', "in.csv:2: error: the value must be a number"),
    ('kind = "lm75"\nsda = "PIN"\nscl = "PIN"', "4:1: error: the part uses the pin"),
])
def test_a_mistake_in_a_part_is_reported_at_its_place(hinoki, app, wiring, tmp_path, keys, message):
    (tmp_path / "hinoki.toml").write_text("[[part]]\n" + keys.replace("PIN", wiring.input))
    (tmp_path / "in.csv").write_text("0,1\n1,1 V\n")
    assert message in hinoki("sim", app.elf, "--parts", tmp_path, "--for", 1, status=1).stderr


def test_a_run_ends_after_its_virtual_time_and_records_its_pins(hinoki, app, wiring, tmp_path):
    hinoki("run", app.folder, "--board", app.board, "--for", 0.1, "--vcd", tmp_path / "pins.vcd", input="p")
    text = (tmp_path / "pins.vcd").read_text()
    unit = int(re.search(r"timescale (\d+) ns", text)[1])
    assert int(text.splitlines()[-1][1:]) * unit == pytest.approx(1e8, rel=1e-4)
    decoded = subprocess.run(["sigrok-cli", "-i", tmp_path / "pins.vcd", "-I", "vcd", "-P",
                              f"pwm:data={wiring.output}"], capture_output=True, text=True, check=True)
    assert decoded.stdout.count("4.0 ms") >= 6
    assert float(re.findall(r"([\d.]+)%", decoded.stdout)[-1]) == pytest.approx(25, abs=1)


@pytest.mark.one_board
def test_a_full_disk_fails_the_run(hinoki, app, fact):
    for tie in ["--vcd", "/dev/full"], ["--serial", f"{fact('run.console_port') or 1}=file:/dev/full"]:
        assert "No space left" in hinoki("sim", app.elf, "--for", 0.1, *tie, status=1).stderr


@contextlib.contextmanager
def running(repository, app, *options):
    """Gives the line that says where the port is, and ends the run as Ctrl-C does."""
    pipe = subprocess.PIPE
    with subprocess.Popen([repository / "tools/hinoki", "sim", app.elf, *options], text=True,
                          stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe) as process:
        try:
            yield next(line for line in process.stderr if "Serving" in line)
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.wait() == 128 + signal.SIGTERM


def read_until(read, ending):
    data = b""
    while not data.endswith(ending):
        data += (piece := read(1))
        assert piece, data
    return data


def test_a_program_talks_to_the_board_through_a_pty(repository, app, fact, tmp_path):
    link, vcd = tmp_path / "my port", tmp_path / "pins.vcd"
    with running(repository, app, "--serial", f"{fact('run.console_port') or 1}=pty:{link}", "--vcd", vcd):
        with open(os.open(link, os.O_RDWR | os.O_NOCTTY), "r+b", buffering=0) as port:
            tty.setraw(port, when=0)
            port.write(b"p")
            assert read_until(port.read, b"done\r\n") == b"ready\r\ndone\r\n"
    assert not link.is_symlink()
    assert "$enddefinitions" in vcd.read_text()


def test_a_program_talks_to_the_board_through_a_socket(repository, app, fact):
    with running(repository, app, "--serial", f"{fact('run.console_port') or 1}=tcp:0") as line:
        for _ in range(2):
            with socket.create_connection(("127.0.0.1", int(line.split(":")[-1]))) as client:
                client.sendall(b"k")
                client.shutdown(socket.SHUT_WR)
                read_until(client.recv, b"done\r\n")


@pytest.mark.one_board
def test_a_tie_that_cannot_be_made_is_refused(hinoki, app, tmp_path):
    (tmp_path / "mine").write_text("precious")
    assert "File exists" in hinoki("sim", app.elf, "--serial", f"1=pty:{tmp_path}/mine", status=1).stderr
    assert (tmp_path / "mine").read_text() == "precious"
    for tie in "1=udp:5", "one=tcp:5", "1=tcp:70000", "1=pty:", "7=tcp:0":
        hinoki("sim", app.elf, "--serial", tie, status=2)
    assert "needs --virtual" in hinoki("flash", app.elf, "--for", 1, status=2).stderr
