"""The models of H8 boot mode and T-Monitor, spoken to by other hosts than ours."""
import random

import pytest
from flash_rig import H8, PROGRAMS, SH, SH_RAM, Port, VirtualBoard, srecord, srecords

ACK = b"\x06"


def framed(head):
    return head + bytes([-sum(head) & 0xFF])


class BootHost(Port):
    def command(self, code, data=None):
        self.write(bytes([code]) if data is None else framed(bytes([code, len(data)]) + data))

    def answer(self):
        first = self.read(1)
        return first if first == ACK else first + self.read(1)

    def order(self, code, data=None):
        self.command(code, data)
        return self.answer()

    def ask(self, code):
        self.command(code)
        head = self.read(2)
        rest = self.read(head[1] + 1)
        assert head[0] == code + 0x10 and sum(head + rest) % 256 == 0
        return rest[:-1]

    def page(self, address, data):
        self.write(framed(b"\x50" + address.to_bytes(4, "big") + data))
        return self.answer()

    def select(self, zeros=1):
        self.write(bytes(zeros))
        assert self.read(1) == b"\0"
        self.write(b"\x55")
        assert self.read(1) == b"\xe6"
        devices = self.ask(0x20)
        assert devices[6:].startswith(b"HD64F3069") and devices[1] == len(devices) - 2
        assert self.order(0x10, devices[2:6]) == ACK
        assert self.ask(0x21) == b"\0"
        assert self.order(0x11, b"\0") == ACK

    def ask_for_rate(self, baud, ratios=b"\1\1\0", frequency=2000):
        return self.order(0x3F, (baud // 100).to_bytes(2, "big") + frequency.to_bytes(2, "big")
                          + ratios)


@pytest.fixture
def h8(tmp_path):
    with VirtualBoard(H8, tmp_path) as board:
        yield board


# The dialogues of three flashers that are in use; the programs themselves are not run here.
@pytest.mark.parametrize("first_baud, zeros, before, ratios, baud, after, blank_pages", [
    pytest.param(9600, 30, [0x22, 0x23], b"\1\1\0", 19200, [0x25, 0x27], False, id="h8write"),
    pytest.param(19200, 1, [], b"\1\1\1", 19200, [], True, id="kz_h8write"),
    pytest.param(9600, 30, [0x22, 0x23], b"\1\1\0", 57600, [0x27, 0x25], False, id="h8flash"),
])
def test_other_flashers_are_accepted(h8, first_baud, zeros, before, ratios, baud, after,
                                     blank_pages):
    known = {0x25: bytes.fromhex("01 00000000 0007ffff"), 0x27: b"\x00\x80"}
    pages = [PROGRAMS[H8].ljust(128, b"\xff"), b"\xff" * 128, random.Random(0).randbytes(128)]
    with BootHost(h8.port, first_baud) as host:
        host.select(zeros)
        for inquiry in before:
            assert host.ask(inquiry)[0] == 1
        assert host.ask_for_rate(baud, ratios) == ACK
    with BootHost(h8.port, baud) as host:
        assert host.order(0x06) == ACK
        for inquiry in after:
            assert host.ask(inquiry) == known[inquiry]
        assert host.order(0x40) + host.order(0x43) == ACK * 2
        for number, page in enumerate(pages):
            if blank_pages or number != 1:
                assert host.page(128 * number, page) == ACK
        assert host.page(0xFFFFFFFF, b"") == ACK
    assert h8.flash() == b"".join(pages).ljust(512 << 10, b"\xff")
    assert h8.console_after("run") == b"!"


def test_boot_mode_refuses_what_the_chip_refuses(h8):
    with BootHost(h8.port, 9600) as host:
        host.select()
        assert host.order(0x40) == b"\x80\x40"
        assert host.ask_for_rate(115200) == b"\xbf\x24"
        assert host.ask_for_rate(9600, frequency=9000) == b"\xbf\x25"
        host.write(bytes.fromhex("3F 07 00 C0 07 D0 01 01 00 20"))
        assert host.answer() == b"\xbf\x11"
        assert host.ask(0x4F) == b"\x13\x11"
        assert host.ask_for_rate(9600) + host.order(0x06) + host.order(0x40) == ACK * 3
        assert host.order(0x20) == b"\x80\x20"

        assert host.order(0x4D) + host.order(0x43) == ACK * 2
        assert host.page(0x40, bytes(128)) == b"\xd0\x2a"
        assert host.page(0x80000, bytes(128)) == b"\xd0\x2a"
        assert host.page(0x7F80, bytes(128)) + host.page(0x8000, bytes(128)) == ACK * 2
        assert host.page(0x8000, bytes(128)) == b"\xd0\x53"
        assert host.order(0x4B) == b"\x80\x4b"
        assert host.page(0xFFFFFFFF, b"") == ACK
        assert host.order(0x4D) == b"\xcd\x52"
        assert host.ask(0x4B) == (0xFF * (0x80000 - 256)).to_bytes(4, "big")

        assert host.order(0x48) == ACK
        assert host.order(0x58, b"\x10") == b"\xd8\x29"
        assert host.order(0x58, b"\x08") + host.order(0x58, b"\xff") == ACK * 2
    assert h8.flash()[0x7F80:0x8080] == bytes(128) + b"\xff" * 128


class MonitorHost(Port):
    def enter(self, command):
        self.write(command + b"\r")
        self.read_until(command + b"\r\n")

    def outcome(self):
        return self.read_until(b"TM> ")


@pytest.fixture
def sh(tmp_path):
    with VirtualBoard(SH, tmp_path) as board, MonitorHost(board.port, 115200) as host:
        yield board, host


def test_the_monitor_loads_plain_srecords_and_runs_them(sh):
    _, host = sh
    records = srecords(SH_RAM, PROGRAMS[SH])
    host.enter(b"lo s")
    host.write((srecord(5, b"\0\1") + records).encode())
    assert b"\nERR: " in host.outcome()
    host.enter(b"LO S")
    host.write(records.encode())
    assert b"Loaded: 8C003000 -> 8C00300F" in host.outcome()
    host.enter(b"G 8C003000")
    assert host.read(1) == b"!"


def test_the_monitor_takes_raw_xmodem_and_copies_it_to_flash(sh):
    board, host = sh
    data = random.Random(0).randbytes(128)
    host.enter(b"LO XM,8C100000")
    assert host.read(1) == b"\x15"
    for checksum, answer in [(sum(data) + 1, b"\x15"), (sum(data), ACK), (sum(data), ACK)]:
        host.write(b"\x01\x01\xfe" + data + bytes([checksum & 0xFF]))
        assert host.read(1) == answer
    host.write(b"\x04")
    assert b"Loaded: 8C100000 -> 8C10007F" in host.outcome()
    host.enter(b"WROM 80030000,8C100000,1")
    assert host.outcome() == b"TM> "
    assert board.flash()[0x30000:0x30080] == data

    for command, kept in [(b"FLLO", data[1:]), (b"FLLO E", b"\xff" * 127)]:
        host.enter(command)
        host.write(srecords(0x80030000, b"x").encode())
        host.outcome()
        assert board.flash()[0x30000:0x30080] == b"x" + kept


def test_the_monitor_clears_the_ram_when_it_stays(sh):
    board, host = sh
    host.enter(b"LO S")
    host.write(srecords(SH_RAM, b"\x12\x34").encode())
    host.outcome()
    for expected in b"8C003000: 12 34", b"8C003000: 00 00":
        host.enter(b"D 8C003000,#2")
        assert expected in host.outcome()
        board.press("boot")
