"""What the tests share. `hinoki test` supplies the fixture `bench`."""
import dataclasses
import struct

import pytest


@dataclasses.dataclass
class Wiring:
    full_scale: float
    output: str = ""
    modbus_port: int = 0
    direction: str = ""


WIRINGS = {
    "aki-h8-3069f": Wiring(full_scale=5.0, output="PA6", modbus_port=1, direction="PA0"),
    "ms7727cp01": Wiring(full_scale=3.3, modbus_port=2, direction="PTC0"),
    "microbit": Wiring(full_scale=3.3, output="P0.02"),
}


class Shell:
    def __init__(self, console):
        self.console = console
        self.await_start()

    def await_start(self):
        self.console.expect("Logger ready; type help\r\n> ", within=2)

    def ask(self, command):
        """Types a command, and gives the lines of its answer."""
        self.console.send(command + "\r")
        return self.console.expect("\n> ", within=5).decode().splitlines()[1:-1]


class Modbus:
    def __init__(self, port):
        self.port = port

    @staticmethod
    def with_crc(message):
        crc = 0xFFFF
        for byte in message:
            crc ^= byte
            for _ in range(8):
                crc = crc >> 1 ^ 0xA001 * (crc & 1)
        return message + struct.pack("<H", crc)

    def frame(self, function, first, second, address=1):
        return self.with_crc(struct.pack(">BBHH", address, function, first, second))

    def ask(self, function, first, second, address=1):
        """Gives the words of the reply, or the code of an exception."""
        self.port.send(self.frame(function, first, second, address))
        reply = self.port.read(3, within=5)
        refused = reply[1] == function | 0x80
        reply += self.port.read(2 if refused else 5 if function == 6 else reply[2] + 2)
        assert reply == self.with_crc(bytes([address, function | 0x80 * refused]) + reply[2:-2])
        words = reply[2 if function == 6 else 3:-2]
        return reply[2] if refused else list(struct.unpack(f">{len(words) // 2}H", words))


@pytest.fixture
def wiring(bench):
    return WIRINGS[bench.board]


@pytest.fixture
def shell(bench):
    return Shell(bench.console)


@pytest.fixture
def modbus(bench, shell, wiring):
    if not wiring.modbus_port:
        pytest.skip("this board has no second serial port")
    return Modbus(bench.serial(wiring.modbus_port, baud=9600, parity="even"))
