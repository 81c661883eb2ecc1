"""A bench for the flash tests: small images, a stand-alone virtual board and a faulty cable."""
import contextlib
import dataclasses
import os
import pty
import random
import select
import subprocess
import termios
import threading
import tty
from pathlib import Path

LAUNCHER = Path(__file__).resolve().parents[2] / "hinoki"
# Only catches a hang.
PATIENCE = 600
SH, H8, MICROBIT = "ms7727cp01", "aki-h8-3069f", "microbit"
SH_FLASH, SH_RAM = 0x80020000, 0x8C003000
MARKER = bytes.fromhex("deadbeef")

# Each program prints "!" and sleeps. They are machine code so that no toolchain is needed.
PROGRAMS = {
    # r1 = UART; mov #'!',r0; mov.w r0,@r1; sleep; bra
    SH: bytes.fromhex("02d1 21e0 0121 1b00 fdaf 0900 000000bb"),
    # The reset vector; SCI1's BRR = 15, SCR = TE, TDR = '!', clear TDRE; sleep; bra
    H8: bytes.fromhex("00000008 00000000 f80f38b9 f82038ba f82138bb 7fbc7270 0180 40fc"),
    # SP and the reset vector; UART0's PSELTXD, BAUDRATE, ENABLE, STARTTX, TXD = '!'; wfi; b
    MICROBIT: bytes.fromhex("00400020 09000000 0649 1820 c860 0648 4862 0420 0860 054a 0120 1060"
                            "2120 c861 30bf fde7 00250040 00e0d701 08200040"),
}


def srecord(kind, body):
    record = bytes([len(body) + 1]) + body
    return f"S{kind}{record.hex().upper()}{~sum(record) & 0xFF:02X}\r\n"


def srecords(address, data):
    lines = [srecord(3, (address + offset).to_bytes(4, "big") + data[offset:offset + 32])
             for offset in range(0, len(data), 32)]
    return "".join(lines) + srecord(7, address.to_bytes(4, "big"))


@dataclasses.dataclass
class Image:
    file: Path
    address: int
    data: bytes


def make_image(folder, board, address=None, size=3001, seed=0):
    """The board's program, then noise. The odd size leaves the last word and page part full."""
    if address is None:
        address = SH_FLASH if board == SH else 0
    data = PROGRAMS[board].ljust(64, b"\0") + MARKER
    data += random.Random(seed).randbytes(size - len(data))
    file = folder / f"{board} [{address:x}] ${seed}.srec"
    file.write_text(srecords(address, data))
    return Image(file, address, data)


class Port:
    """The host's end of a serial cable."""

    def __init__(self, path, baud):
        self.descriptor = os.open(path, os.O_RDWR | os.O_NOCTTY)
        self.set_baud(baud)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.close(self.descriptor)

    def set_baud(self, baud):
        settings = termios.tcgetattr(self.descriptor)
        settings[4] = settings[5] = getattr(termios, f"B{baud}")
        termios.tcsetattr(self.descriptor, termios.TCSANOW, settings)

    def write(self, data):
        while data:
            data = data[os.write(self.descriptor, data):]

    def read(self, count):
        data = b""
        while len(data) < count:
            assert select.select([self.descriptor], [], [], PATIENCE)[0], f"only got {data}"
            data += os.read(self.descriptor, count - len(data))
        return data

    def read_until(self, ending):
        data = b""
        while not data.endswith(ending):
            data += self.read(1)
        return data


class VirtualBoard:
    """`hinoki sim` with no image."""

    def __init__(self, board, folder, *flags):
        self.name = board
        self.flash_file = folder / f"{board}.flash"
        self.process = subprocess.Popen(
            [LAUNCHER, "sim", "--board", board, "--flash-file", self.flash_file, *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.port = self.expect("port")
        self.probe = self.expect("adapter").removeprefix("buspirate:") if board != H8 else None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate("quit\n", PATIENCE)
        assert self.process.returncode == 0

    def expect(self, word):
        found, _, rest = self.process.stdout.readline().strip().partition(" ")
        assert found == word
        return rest

    def press(self, word):
        print(word, file=self.process.stdin, flush=True)
        self.expect("reset")

    def flash(self, offset=0, size=-1):
        with open(self.flash_file, "rb") as file:
            file.seek(offset)
            return file.read(size)

    def holds(self, image):
        offset = image.address & 0x1FFFFFFF
        return self.flash()[offset:offset + len(image.data)] == image.data

    def console_after(self, word):
        """The first byte that the program prints."""
        with Port(self.port, 115200) as port:
            termios.tcflush(port.descriptor, termios.TCIFLUSH)
            self.press(word)
            return port.read(1)


class Unplug(Exception):
    pass


class Relay:
    """A cable that passes each burst through `to_board` or `to_host`, which may raise Unplug."""

    def __init__(self, board_port, to_board=lambda data: data, to_host=lambda data: data):
        self.host, self.terminal = pty.openpty()
        tty.setraw(self.terminal)
        self.path = os.ttyname(self.terminal)
        self.board = os.open(board_port, os.O_RDWR | os.O_NOCTTY)
        termios.tcflush(self.board, termios.TCIFLUSH)
        self.routes = {self.host: (self.board, to_board), self.board: (self.host, to_host)}
        self.open = True
        self.thread = threading.Thread(target=self.carry)
        self.thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.open = False
        self.thread.join()

    def carry(self):
        with contextlib.suppress(Unplug):
            while self.open:
                for source in select.select(list(self.routes), [], [], 0.05)[0]:
                    self.pass_on(source)
        for descriptor in (self.host, self.terminal, self.board):
            os.close(descriptor)

    def pass_on(self, source):
        destination, change = self.routes[source]
        data = change(os.read(source, 4096))
        settings = termios.tcgetattr(self.board)
        speeds = termios.tcgetattr(self.terminal)[4:6]
        if settings[4:6] != speeds:
            settings[4:6] = speeds
            termios.tcsetattr(self.board, termios.TCSANOW, settings)
        while data:
            data = data[os.write(destination, data):]


def processes_in_session(session):
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if os.getsid(int(entry.name)) == session:
                found.append((entry / "cmdline").read_bytes())
    return found
