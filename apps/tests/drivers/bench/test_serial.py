"""The serial driver, on a port beside the console."""
import pytest
from firmware import E_ID, E_ILUSE, E_NOSPT, E_OBJ, E_PAR, E_TMOUT, FOREVER, OK

PARITIES = {"N": (0, "none"), "E": (1, "even"), "O": (2, "odd")}
BAUD = 9600
BIT = 1 / BAUD


@pytest.fixture
def port(board, wiring):
    """Open as 9600 8E1, with a gap of 3 ms."""
    assert board.serial_open(wiring.line["port"], BAUD, 1, 1, 8, 3000) == OK
    return wiring.line["port"]


@pytest.fixture
def line(bench, port):
    return bench.serial(port, baud=BAUD, parity="even")


def test_each_format(bench, board, wiring, port):
    for baud, text in zip([1200, 19200, 57600], wiring.line["formats"]):
        data_bits, (code, parity), stop_bits = int(text[0]), PARITIES[text[1]], int(text[2])
        assert board.serial_set_format(port, baud, code, stop_bits, data_bits) == OK
        line = bench.serial(port, baud=baud, parity=parity, data_bits=data_bits)
        assert board.serial_write(port, FOREVER, b"\n\x11\x13") == 3 and line.read(3) == b"\n\x11\x13"
        bits = 1 + data_bits + (code != 0) + stop_bits
        assert line.timed[-1][0] - line.timed[-2][0] == pytest.approx(bits / baud, rel=0.02)
        line.send(b"\r\x13\x7f")
        assert board.serial_read(port, 3, 100) == 3 and board.data == b"\r\x13\x7f"


def test_the_console_can_change_its_format_too(bench, board, wiring):
    board.begin(1, "serial_reformat", wiring.console, 19200, 1)
    bench.advance(0.02)
    bench.serial(wiring.console, baud=19200, parity="even", patient=True)
    assert board.finish(1) == OK
    assert board.serial_read(wiring.console, 1, 5) == E_TMOUT
    assert board.serial_set_format(wiring.console, 3_000_000) == E_NOSPT


def test_what_cannot_be_is_refused(board, wiring, port):
    assert board.serial_open(port, BAUD) == E_OBJ and board.serial_open(4, BAUD) == E_ID
    assert board.serial_set_format(port, wiring.line["refused"]) == E_NOSPT
    assert board.serial_set_format(port, 0) == board.serial_set_format(port, BAUD, 0, 3) == E_PAR
    assert board.serial_set_format(port, BAUD) == OK and board.serial_read_frame(port, 9, 0) == E_ILUSE
    board.begin(1, "serial_read", port, 9, FOREVER)
    assert board.is_busy(1) and board.serial_close(port) == OK
    assert board.finish(1) == board.serial_read(port, 1, 0) == E_OBJ
    assert board.serial_open(port, BAUD) == OK


def test_a_read_ends_at_its_limit(bench, board, port, line):
    assert board.serial_read(port, 9, 0) == E_TMOUT
    line.send(b"abc")
    start = bench.now
    assert board.serial_read(port, 9, 200) == 3 and board.data == b"abc"
    assert 0.2 < bench.now - start < 0.22


def test_frames_stay_apart_however_late_they_are_read(bench, board, port, line):
    for piece, silence in (b"one", 0.0032), (b"tw", 0.0028), (b"o", 0.05), (b"three", 0.01):
        line.send(piece)
        bench.advance(len(piece) * 11 * BIT + silence)
    for size, expected in (99, b"one"), (99, b"two"), (2, b"th"), (99, b"ree"):
        assert board.serial_read_frame(port, size, 0) == len(expected) and board.data == expected


def test_a_frame_may_outlast_the_limit_and_the_buffer_of_the_port(bench, board, port, line):
    frame = bytes(range(145)) * 2
    board.begin(1, "serial_read_frame", port, 300, 50)
    bench.advance(0.03)
    line.send(frame)
    assert board.finish(1) == len(frame) and board.data == frame


def test_bad_bytes_are_counted_and_dropped(bench, board, wiring, port):
    receiver = bench.pin(wiring.line["rx"])

    def send(byte, parity_flip=0, stop=1):
        bits = [byte >> place & 1 for place in range(8)]
        for level in [0, *bits, sum(bits) % 2 ^ parity_flip, stop, 1, 1]:
            receiver.set(level)
            bench.advance(BIT)

    send(0x61), send(0x62, parity_flip=1), send(0x63, parity_flip=1), send(0x64, stop=0), send(0x65)
    assert board.serial_read(port, 9, 0) == 2 and board.data == b"ae"
    assert board.serial_errors(port) == OK and board.numbers == (2, 1, 0, 0)


def test_a_full_buffer_is_counted(bench, board, port, line):
    line.send(bytes(260))
    bench.advance(0.35)
    assert board.serial_errors(port) == OK and board.numbers == (0, 0, 0, 4)
    assert board.serial_read(port, 300, 0) == 256


def test_a_write_ends_at_its_limit_and_a_drain_at_the_last_bit(bench, board, port):
    assert board.serial_set_format(port, 1200) == OK
    line = bench.serial(port, baud=1200)
    assert board.serial_write(port, 0, bytes(256)) == 256
    assert board.serial_write(port, 20, bytes(100)) == board.serial_drain(port, 20) == E_TMOUT
    assert board.serial_write(port, FOREVER, b"x" * 290) == 290
    assert board.serial_drain(port, FOREVER) == OK
    assert line.take() == bytes(256) + b"x" * 290 and bench.now - line.timed[-1][0] < 0.005


@pytest.mark.parametrize("size", [1, 2, 40])
def test_the_direction_pin_spans_what_is_sent(bench, board, wiring, port, line, size):
    assert board.serial_direction(port, wiring.plain[0]) == OK
    enable, sender = bench.pin(wiring.plain[0]), bench.pin(wiring.line["tx"])
    assert enable.level == 0 and board.gpio_open(wiring.plain[0], 0) == E_OBJ
    board.begin(1, "serial_write", port, FOREVER, bytes(size))
    enable.wait_for(1)
    enable.wait_for(0)
    (rise, _), (fall, _) = enable.edges
    first_start, last_stop = sender.edges[0][0], sender.edges[-1][0]
    assert 0 < first_start - rise < 2 * BIT and 0.99 * BIT < fall - last_stop < 2 * BIT
    assert line.take() == bytes(size)


def is_lossless(bench, board, wiring, port, baud):
    """Whether a task receives 2048 bytes that follow each other with no gap."""
    if port != wiring.console:
        assert board.serial_open(port, baud) == OK
    board.begin(1, "serial_reformat", port, baud)
    bench.advance(0.02)
    line = bench.serial(port, baud=baud, patient=True)
    assert board.finish(1) == OK
    board.begin(0, "serial_stream", port)
    bench.advance(0.02)
    bench.serial(port, baud=baud)
    line.send(bytes(range(256)) * 8)
    assert board.finish(0) == OK
    return (bench.variable("streamed_bytes"), bench.variable("streamed_gaps")) == (2048, 0)


@pytest.mark.parametrize("port", [1, 2, 3])
def test_no_byte_is_lost_at_the_rate_in_the_manual(bench, board, wiring, port):
    if port > len(wiring.fastest):
        pytest.skip("the board has no such port")
    assert is_lossless(bench, board, wiring, port, wiring.fastest[port - 1])
