"""The pins of each board, and bus masters that the test itself plays, so that no driver is involved."""
import json
import types
from pathlib import Path

import pytest

HALF_BIT = 5e-6


class I2c:
    def __init__(self, bench, sda, scl):
        self.bench, self.half_bit = bench, HALF_BIT
        self.pins = {"sda": sda, "scl": scl}
        self.sda, self.scl = bench.pin(sda), bench.pin(scl)

    def put(self, pin, high):
        pin.release() if high else pin.set(0)
        self.bench.advance(self.half_bit)

    def bit(self, value):
        self.sda.release() if value else self.sda.set(0)
        self.bench.advance(self.half_bit)
        self.put(self.scl, 1)
        seen = self.sda.level
        self.scl.set(0)
        return seen

    def byte(self, value, acknowledge):
        seen = sum(self.bit(value >> place & 1) << place for place in range(7, -1, -1))
        return seen, self.bit(not acknowledge) == 0

    def start(self, first):
        for pin, high in (self.sda, 1), (self.scl, 1), (self.sda, 0), (self.scl, 0):
            self.put(pin, high)
        return self.byte(first, False)[1]

    def transfer(self, address, data=b"", count=0):
        """None if nothing answers."""
        answered = self.start(address << 1) and all(self.byte(each, False)[1] for each in data)
        answered = answered and (not count or self.start(address << 1 | 1))
        read = bytes(self.byte(0xFF, index < count - 1)[0] for index in range(count) if answered)
        for pin, high in (self.sda, 0), (self.scl, 1), (self.sda, 1):
            self.put(pin, high)
        return read if answered else None


class Spi:
    def __init__(self, bench, names):
        self.bench = bench
        self.pins = dict(zip(["sck", "mosi", "miso", "cs"], names))
        self.sck, self.mosi, self.miso, self.cs = map(bench.pin, names)
        self.put(self.cs, 1)

    def put(self, pin, level):
        pin.set(level)
        self.bench.advance(HALF_BIT)

    def transfer(self, data, count=0, idle=0):
        """Gives the `count` bytes that follow `data`."""
        self.put(self.sck, idle)
        self.put(self.cs, 0)
        read = 0
        for byte in bytes(data) + bytes(count):
            for place in range(7, -1, -1):
                self.mosi.set(byte >> place & 1)
                self.put(self.sck, 0)
                self.put(self.sck, 1)
                read = read << 1 | (self.miso.level != 0)
        self.put(self.sck, idle)
        self.put(self.cs, 1)
        return (read % 256 ** count).to_bytes(count, "big")


@pytest.fixture
def wiring(bench):
    facts = json.loads(Path(__file__).with_name("wiring.json").read_text())
    bench.console.expect("ready\r\n")
    return types.SimpleNamespace(**facts[bench.board])


@pytest.fixture
def i2c(bench, wiring):
    return I2c(bench, *wiring.spare[:2])


@pytest.fixture
def spi(bench, wiring):
    return Spi(bench, wiring.spare)
