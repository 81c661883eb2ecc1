"""Each failure ends, names its stage and the next step, leaves no process, and allows a retry."""
import ctypes
import dataclasses
import fcntl
import os
import signal
import subprocess
import threading

import pytest
from flash_rig import (H8, LAUNCHER, MARKER, MICROBIT, PATIENCE, SH, Image, Relay, Unplug,
                       VirtualBoard, make_image, processes_in_session)


@dataclasses.dataclass
class Bench:
    board: VirtualBoard
    via: str
    image: Image

    @property
    def cable(self):
        return self.board.port if self.via == "serial" else self.board.probe

    def start(self, device, **options):
        link = ["--port", device] if self.via == "serial" else ["--adapter", f"buspirate:{device}"]
        return subprocess.Popen(
            [LAUNCHER, "flash", self.image.file, "--board", self.board.name, "--via", self.via,
             *link], stderr=subprocess.PIPE, text=True, start_new_session=True,
            cwd=self.image.file.parent, **options)

    def finish(self, process, status):
        errors = process.communicate(timeout=PATIENCE)[1]
        assert process.returncode == status, errors
        assert processes_in_session(process.pid) == []
        return errors

    def fail(self, device, **options):
        return self.finish(self.start(device, **options), 1)

    def retry(self):
        # Only the H8 needs the reset that the messages ask for.
        if self.board.name == H8:
            self.board.press("reset")
        self.finish(self.start(self.cable), 0)
        assert self.board.holds(self.image)

    def when_writing(self, action):
        """A filter for the relay that calls `action` on each burst once the data is under way."""
        seen = False

        def watch(data):
            nonlocal seen
            if seen:
                return action(data)
            if self.board.name == SH and self.via == "openocd":
                # Scans hide the data.
                seen = MARKER in self.board.flash(0x20000, 0x100)
            else:
                seen = self.marker in data
            return data
        return watch

    @property
    def marker(self):
        return MARKER.hex().upper().encode() if self.board.name == SH else MARKER


@pytest.fixture(params=[(MICROBIT, "openocd"), (H8, "serial"), (SH, "serial"), (SH, "openocd")],
                ids="-".join)
def bench(request, tmp_path):
    name, via = request.param
    with VirtualBoard(name, tmp_path) as board:
        yield Bench(board, via, make_image(tmp_path, name, size=1501))


def forget_root_privileges():
    drop_from_bounding_set, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0)


def test_a_port_that_is_missing_busy_or_forbidden(bench, tmp_path):
    errors = bench.fail(tmp_path / "unplugged")
    assert "attaching failed" in errors and "check the cable" in errors

    with Relay(bench.cable) as relay:
        fcntl.flock(relay.terminal, fcntl.LOCK_EX)
        errors = bench.fail(relay.path)
        assert "attaching failed" in errors and "is busy; close" in errors

    with Relay(bench.cable) as relay:
        os.chmod(relay.path, 0)
        errors = bench.fail(relay.path, preexec_fn=forget_root_privileges)
        assert "attaching failed" in errors and "no permission" in errors and "dialout" in errors
    bench.retry()


def test_a_silent_board(bench):
    with Relay(bench.cable, to_board=lambda data: b"") as relay:
        errors = bench.fail(relay.path)
    assert "attaching failed" in errors and "\nnext: check the" in errors
    assert ("ON ON OFF ON" in errors) == (bench.board.name == H8)
    bench.retry()


def test_a_link_lost_while_writing(bench):
    def unplug(_):
        raise Unplug

    with Relay(bench.cable, to_board=bench.when_writing(unplug)) as relay:
        errors = bench.fail(relay.path)
    assert "writing failed" in errors and "\nnext: " in errors and "may be incomplete" in errors
    assert not bench.board.holds(bench.image)
    bench.retry()


def test_ctrl_c_while_writing(bench):
    stalled = threading.Event()

    def stall(_):
        stalled.set()
        return b""

    with Relay(bench.cable, to_board=bench.when_writing(stall)) as relay:
        process = bench.start(relay.path)
        assert stalled.wait(PATIENCE)
        os.killpg(process.pid, signal.SIGINT)
        errors = bench.finish(process, 130)
    assert "interrupted while writing\nnext: " in errors
    bench.retry()


class ReplaceOnce:
    def __init__(self, old, new):
        self.old, self.new, self.done = old, new, False

    def __call__(self, data):
        if self.done or self.old not in data:
            return data
        self.done = True
        return data.replace(self.old, self.new, 1)


@pytest.mark.parametrize("bench", [(H8, "serial"), (SH, "serial")], indirect=True, ids="-".join)
@pytest.mark.parametrize("direction", ["to_board", "to_host"])
def test_a_corrupted_byte_is_sent_again(bench, direction):
    old = b"DE AD BE EF" if (bench.board.name, direction) == (SH, "to_host") else bench.marker
    damage = ReplaceOnce(old, bytes([old[0] ^ 1]) + old[1:])
    with Relay(bench.cable, **{direction: damage}) as relay:
        bench.finish(bench.start(relay.path), 0)
    assert damage.done
    assert bench.board.holds(bench.image)


@pytest.mark.parametrize("bench", [(MICROBIT, "openocd")], indirect=True, ids="-".join)
def test_a_corrupted_byte_on_swd_stops_the_write(bench):
    with Relay(bench.cable, to_board=ReplaceOnce(MARKER, b"\xdf" + MARKER[1:])) as relay:
        assert "writing failed" in bench.fail(relay.path)
    bench.retry()


def test_corruption_that_no_checksum_sees_is_found_by_verifying(bench):
    def spoil_flash(data):
        with open(bench.board.flash_file, "r+b") as flash:
            flash.seek(0x20040)
            flash.write(b"\0")
        return data

    half = len(bench.marker) // 2
    damage = ReplaceOnce(bench.marker, bench.marker[half:] + bench.marker[:half])
    if (bench.board.name, bench.via) == (SH, "openocd"):
        damage = bench.when_writing(spoil_flash)
    with Relay(bench.cable, to_board=damage) as relay:
        errors = bench.fail(relay.path)
    assert "verifying failed" in errors and "\nnext: " in errors
    bench.retry()


@pytest.mark.parametrize("bench", [(SH, "serial")], indirect=True, ids="-".join)
def test_a_damaged_command_is_not_run(bench):
    with Relay(bench.cable, to_board=ReplaceOnce(b"G 80020000", b"G 80000000")) as relay:
        assert "did not echo" in bench.fail(relay.path)
    bench.retry()


@pytest.mark.parametrize("bench", [(H8, "serial")], indirect=True, ids="-".join)
def test_another_chip_is_not_erased(bench):
    bench.retry()
    bench.board.press("reset")
    with Relay(bench.cable, to_host=ReplaceOnce(b"HD64F3069", b"HD64F3096")) as relay:
        assert "calls itself 'HD64F3096'" in bench.fail(relay.path)
    assert bench.board.holds(bench.image)


def test_boundary_scan_checks_the_chip_and_its_sectors(hinoki, repository, tmp_path):
    """The board's own files are changed, so that they no longer describe the virtual chip."""
    def flash_with(name, old, new, image):
        folder = tmp_path / name.split(".")[0] / SH
        folder.mkdir(parents=True)
        for file in ("board.toml", "openocd.cfg"):
            text = (repository / "bsp" / SH / file).read_text()
            (folder / file).write_text(text.replace(old, new) if file == name else text)
        return hinoki("flash", image.file, "--board", folder, "--via", "openocd", "--adapter",
                      f"buspirate:{board.probe}", status=1, cwd=tmp_path).stderr

    with VirtualBoard(SH, tmp_path) as board:
        before = board.flash()
        assert "the chip's ID is 0x0004200f" in flash_with(
            "openocd.cfg", "0x0004200f", "0x0004300f", make_image(tmp_path, SH))
        assert "nothing was erased" in flash_with(
            "board.toml", "start = 0x80020000, size = 0x7E0000", "start = 0x80018000, size = 0x8000",
            make_image(tmp_path, SH, 0x80018000))
        assert board.flash() == before
