import struct

import frames
import pytest


def test_dhcp_gives_an_address_and_the_router_answers_ping(bench, shell):
    assert shell("status")[0].startswith("10.0.2.15 link=1")
    assert 0 <= int(shell("ping 10.0.2.2")[0]) < 30
    assert shell("ping 10.0.2.99") == ["-1"]


@pytest.mark.parametrize("size", [0, 1, 33, 1471, 1472])
def test_the_board_answers_ping(bench, shell, size):
    data = bytes(index * 7 % 256 for index in range(size))
    mac = frames.board_mac(bench, shell)
    bench.network.inject(frames.ip_frame(mac, frames.ICMP, frames.echo_request(data)))
    reply = bench.queue("ethernet").receive()[34:42 + size]
    assert reply[0] == 0 and reply[8:] == data and frames.checksum(reply) == b"\0\0"


def test_datagrams_of_every_size_come_back(bench, shell):
    with bench.network.connect(7, udp=True) as client:
        for size in 1, 2, 31, 32, 33, 1471, 1472, 2500:
            data = bytes(index * 5 % 256 for index in range(size))
            client.send(data)
            assert client.receive() == data


def test_several_clients_are_served_at_once(bench, shell):
    clients = [bench.network.connect(7) for _ in range(6)]
    for number, client in enumerate(clients):
        client.send(f"client {number}")
    assert [client.read(8, within=10) for client in clients] == [b"client %d" % n for n in range(6)]


def test_a_closed_port_refuses(bench, shell):
    assert bench.network.connect(81).read() == b""


def test_a_name_is_looked_up(bench, shell):
    def answer(query):
        if b"\x04tank" not in query:
            return query[:2] + b"\x81\x83" + query[4:]
        return (query[:2] + b"\x81\x80\0\1\0\1\0\0\0\0" + query[12:]
                + b"\xc0\x0c\0\1\0\1\0\0\0\x3c\0\4" + bytes([10, 0, 2, 77]))
    frames.serve_udp(bench, 53, answer)
    assert shell("fetch tank.test 80", within=5) == ["at 10.0.2.77", "no connection"]
    assert shell("fetch other.test 80", within=15) == ["no such host"]


@pytest.mark.parametrize("unix_time", [1_800_000_000, 2_100_000_000])
def test_a_time_server_sets_the_calendar(bench, shell, unix_time):
    stamp = struct.pack("!II", (unix_time + 2_208_988_800) % 2 ** 32, 0)
    frames.serve_udp(bench, 123, lambda asked: b"\x24\x01" + bytes(22) + asked[40:48] + stamp * 2)
    shell("sntp 10.0.2.2")
    bench.advance(2.5)
    assert int(shell("time")[0]) == unix_time + 2


def test_the_cable_can_be_pulled_out(bench, shell, check_echo):
    bench.network.plug(False)
    bench.advance(1)
    assert shell.status()["link"] == 0
    bench.network.plug(True)
    bench.advance(2)
    check_echo()
