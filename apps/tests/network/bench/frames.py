"""Makes frames by hand."""
import struct

BOARD_IP, HOST_IP = bytes([10, 0, 2, 15]), bytes([10, 0, 2, 2])
HOST_MAC, EVERYONE = b"\x52\x55" + HOST_IP, b"\xff" * 6
ICMP, TCP, UDP = 1, 6, 17


def checksum(data):
    data += b"\0" * (len(data) % 2)
    total = sum(struct.unpack(f"!{len(data) // 2}H", data))
    return struct.pack("!H", -total % 0xFFFF)


def ip_frame(mac, protocol, payload, sender=HOST_IP, target=BOARD_IP, fragment=0):
    head = struct.pack("!BBHHHBB", 0x45, 0, 20 + len(payload), 1, fragment, 64, protocol)
    head += checksum(head + sender + target) + sender + target
    return (mac + HOST_MAC + b"\x08\x00" + head + payload).ljust(60, b"\0")


def udp(sender_port, target_port, data):
    return struct.pack("!HHHH", sender_port, target_port, 8 + len(data), 0) + data


def tcp(sender_port, target_port, flags, rest=b"", words=5):
    head = struct.pack("!HHIIBBH", sender_port, target_port, 1000, 0, words << 4, flags, 8192)
    tail = b"\0\0" + rest
    pseudo = HOST_IP + BOARD_IP + struct.pack("!HH", TCP, 20 + len(rest))
    return head + checksum(pseudo + head + tail) + tail


def echo_request(data):
    rest = b"\x12\x34\x00\x01" + data
    return b"\x08\x00" + checksum(b"\x08\x00" + rest) + rest


def serve_udp(bench, port, answer):
    """Answers the board's datagrams to this port of any address."""
    def fate(frame, to_board):
        if to_board or frame[12:14] != b"\x08\x00" or frame[23] != UDP:
            return [0]
        sender_port, target_port, size = struct.unpack("!HHH", frame[34:40])
        if target_port != port:
            return [0]
        reply = udp(port, sender_port, answer(frame[42:34 + size]))
        bench.network.inject(ip_frame(frame[6:12], UDP, reply, sender=frame[30:34]))
        return []
    bench.queue("ethernet")
    bench.network.disturb(fate)


def board_mac(bench, shell):
    cable = bench.queue("ethernet")
    shell("ping 10.0.2.2")
    return cable.take()[0][6:12]
