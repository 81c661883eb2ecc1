"""Lost frames, floods and bad clients. Each ends with the board well, and its urgent task on time."""
import random
import socket
import struct

import frames
import pytest

# Long enough for lwIP to forget closed connections and half-open ones.
SETTLING = 30


@pytest.fixture(autouse=True)
def stays_punctual(bench):
    yield
    assert bench.variable("longest_lateness_us") < 1500


@pytest.fixture
def mac(bench, shell):
    return frames.board_mac(bench, shell)


def echo_through(bench, data, within):
    received = bytearray()
    with bench.network.connect(7) as client:
        for start in range(0, len(data), 1 << 16):
            client.send(data[start:start + (1 << 16)], within)
            received += client.read(start - len(received), within)
        return received + client.read(len(data) - len(received), within)


def test_a_megabyte_each_way_survives_the_loss_of_a_tenth(bench, shell):
    chance = random.Random(1)
    data = chance.randbytes(1 << 20)
    bench.network.disturb(lambda frame, to_board: [] if chance.random() < 0.1 else [0])
    assert echo_through(bench, data, within=600) == data


def test_data_survives_frames_that_are_late_or_repeated(bench, shell):
    chance = random.Random(2)
    data = chance.randbytes(200_000)
    bench.network.disturb(lambda frame, to_board: chance.choice([[0], [0], [0, 0], [0.03], [0, 0.2]]))
    assert echo_through(bench, data, within=60) == data


@pytest.mark.parametrize("size", [18, 1472])
def test_a_flood_of_broadcasts_leaves_time_for_tasks_and_clients(bench, shell, check_echo, size):
    frame = frames.ip_frame(frames.EVERYONE, frames.UDP, frames.udp(5, 5, bytes(size)),
                            target=b"\xff" * 4)
    gap = max((len(frame) + 24) * 0.8e-6 * 1.1, 200e-6)
    for number in range(int(2 / gap)):
        bench.network.inject(frame, after=number * gap)
    turns = bench.variable("background_turns")
    bench.advance(2)
    assert bench.variable("background_turns") - turns > 100
    assert size > 100 or shell.status()["overflows"] > 0
    check_echo(within=2)


def test_damaged_frames_stop_nothing_and_leak_nothing(bench, shell, mac, check_echo):
    before = shell.resources()
    chance = random.Random(3)
    good = [frames.ip_frame(mac, frames.ICMP, frames.echo_request(bytes(100))),
            frames.ip_frame(mac, frames.UDP, frames.udp(5, 7, bytes(300))),
            frames.ip_frame(mac, frames.UDP, frames.udp(67, 68, chance.randbytes(300))),
            frames.ip_frame(mac, frames.UDP, bytes(800), fragment=0x2000),
            frames.ip_frame(mac, frames.UDP, bytes(800), fragment=0x1FFF),
            frames.ip_frame(mac, frames.TCP, frames.tcp(5, 7, 2, b"\x02\x00\x05\xb4", words=6)),
            frames.ip_frame(mac, frames.TCP, frames.tcp(5, 7, 2, words=15)),
            mac + frames.HOST_MAC + b"\x08\x06\0\1\x08\0\6\4\0\1" + bytes(40)]
    for number in range(1500):
        frame = bytearray(chance.choice(good))
        for _ in range(chance.randrange(3)):
            frame[chance.randrange(12, 60)] = chance.randrange(256)
        if chance.random() < 0.7 and frame[12:14] == b"\x08\x00":
            frame[24:26] = frames.checksum(bytes(frame[14:24] + frame[26:34]))
        size = chance.choice([len(frame)] * 4 + [1, 13, 14, 33, 60, 1515, 1600, 4000, 9000])
        bench.network.inject(bytes(frame[:size]).ljust(size, b"\xee"), after=number * 0.004)
    bench.advance(6 + SETTLING)
    assert shell.status()["dropped"] > 0
    assert shell.resources() == before
    check_echo()


def test_a_flood_of_connections_that_never_open_passes(bench, shell, mac, check_echo):
    before = shell.resources()
    bench.network.disturb(lambda frame, to_board: [] if frame[23] == frames.TCP else [0])
    for port in range(1000, 1200):
        bench.network.inject(frames.ip_frame(mac, frames.TCP, frames.tcp(port, 7, 2)), port * 0.003 - 3)
    bench.advance(1)
    bench.network.disturb(None)
    check_echo(within=SETTLING)
    bench.advance(SETTLING)
    assert shell.resources() == before


def test_clients_that_stall_or_vanish_hold_nothing_for_good(bench, shell, check_echo):
    check_echo()
    bench.advance(SETTLING)
    before = shell.resources()
    with bench.network.connect(19) as stalled:
        stalled.read(10_000)
        bench.advance(1)
        check_echo()
        bench.advance(20)  # The host's buffers are full by now.
        check_echo()
        stalled.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    with bench.network.connect(19) as vanishing:
        vanishing.read(10_000, within=10)
        bench.network.disturb(lambda frame, to_board: [])
        bench.advance(900)
    bench.network.disturb(None)
    assert shell.resources() == before


def test_terminating_tasks_in_their_calls_wedges_nothing(bench, shell, check_echo):
    with bench.network.connect(19) as reader, bench.network.connect(9) as writer:
        writer.send(bytes(100_000))
        reader.read(20_000)
        shell("kill")
        check_echo()


def test_a_reset_in_mid_transfer_finds_the_chip_running(bench, shell, check_echo):
    with bench.network.connect(9) as writer:
        writer.send(bytes(500_000))
        bench.advance(0.2)
        bench.console.send("reset\n")
        bench.expect_reset()
        bench.console.expect("ready", within=5)
    check_echo(within=10)
