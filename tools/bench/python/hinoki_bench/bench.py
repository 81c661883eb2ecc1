"""The fixture `bench`: a freshly started board, which runs only while the test waits."""
import contextlib
import dataclasses
import functools
import json
import operator
from collections.abc import Callable, Iterator
from typing import Any

from .clock import Clock, PowerCut, describe
from .link import BenchError, Crashed, Missed, Session
from .network import Network
from .parts import Part
from .pins import Pin
from .queues import Queue, SerialPort

__tracebackhide__ = True

PARITIES = ["none", "even", "odd"]
TEARS = ["as it began", "half-way through it", "as it ended"]


@dataclasses.dataclass(frozen=True)
class CutPoint:
    write: int
    """Counts from 1, through all the blocks of `power_may_fail` in a test."""
    tear: int

    def __str__(self) -> str:
        return f"the power was cut in write {self.write} to storage, {TEARS[self.tear]}"


@dataclasses.dataclass
class Cut:
    happened: bool = False


class Bench:
    """Times are seconds of virtual time."""

    def __init__(self, session: Session, board: str, cut_point: CutPoint | None) -> None:
        self.board = board
        """The board's name."""
        self.clock = Clock(session)
        self.exposed_writes = 0
        """How many writes to storage the blocks of `power_may_fail` have seen."""
        self._session = session
        self._cut_point = cut_point
        self._pins: dict[str, Pin] = {}
        self._queues: dict[str, Queue] = {}
        queue = session.ask("serial", port=None)
        self.console = SerialPort(self.clock, queue, "console")
        self._ports = {queue: self.console}

    @property
    def now(self) -> float:
        return self.clock.now

    def advance(self, seconds: float) -> None:
        """Lets the board run."""
        self.clock.pass_time(seconds)

    def wait_until(self, condition: Callable[[], object], within: float = 1,
                   every: float = 0.001) -> None:
        """Lets the board run until `condition` holds."""
        end = self.now + within
        while not condition():
            if self.now >= end:
                raise Missed(f"the condition did not come true within {within} s")
            self.clock.pass_time(max(every, 1e-6), condition)

    def expect_exit(self, within: float = 1) -> int:
        """Waits for the program to end, and gives its status."""
        return int(self._expect_stop("exit", within)["status"])

    def expect_reset(self, within: float = 1) -> None:
        """Waits for the board to reset itself. The program then starts again."""
        self._expect_stop("reset", within)

    def expect_crash(self, within: float = 1) -> str:
        """Waits for a crash report, and gives it with its backtrace."""
        return describe(self._expect_stop("crash", within))

    def serial(self, port: int, baud: float | None = None, parity: str = "none", data_bits: int = 8,
               patient: bool = False) -> SerialPort:
        """The serial port with this ID. With a `baud`, the test fails if the program uses another
        format. A `patient` line holds each byte back until the UART has room for it."""
        if parity not in PARITIES:
            raise BenchError(f"parity is one of {', '.join(PARITIES)}")
        if baud is None and (parity, data_bits) != ("none", 8):
            raise BenchError("a format needs its baud rate too")
        queue = self._session.ask("serial", port=port, baud=baud, parity=PARITIES.index(parity),
                                  data_bits=data_bits, patient=patient)
        if queue not in self._ports:
            self._ports[queue] = SerialPort(self.clock, queue, f"port {port}")
        return self._ports[queue]

    def pin(self, name: str) -> Pin:
        """A pin, by the name on the board's page."""
        if name not in self._pins:
            self._pins[name] = Pin(self.clock, name)
        return self._pins[name]

    def queue(self, name: str) -> Queue:
        """One of the simulator's queues of frames."""
        if name not in self._queues:
            self._session.ask("open", queue=name)
            self._queues[name] = Queue(self.clock, name)
        return self._queues[name]

    @functools.cached_property
    def network(self) -> Network:
        """The board's Ethernet cable."""
        return Network(self.clock, lambda: self.queue("ethernet"))

    def part(self, name: str) -> Part:
        """A part, by its `name` or else its `kind`."""
        return Part(self.clock, name)

    def variable(self, name: str, signed: bool = False) -> int:
        """The value of one of the program's global integers."""
        found = self._session.ask("variable", name=name)
        return int.from_bytes(bytes.fromhex(found["data"]), found["order"], signed=signed)

    def add_part(self, **keys: str | float | bool) -> Part:
        """Wires up a part, with the keys of a [[part]] table."""
        pairs = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items())
        self._session.ask("add_part", toml="{" + ", ".join(pairs) + "}")
        return self.part(str(keys.get("name", keys["kind"])))

    def add_i2c_part(self, sda: str, scl: str, address: int, read: Callable[[], int] = lambda: 0xFF,
                     write: Callable[[bytes], object] = len, pull_ups: bool = False) -> None:
        """`read` gives each byte that the program reads. `write` gets each transfer to the part."""
        self._session.ask("add_i2c_part", sda=sda, scl=scl, address=address, pull_ups=pull_ups,
                          read=self._offer_source(lambda _: read(), 1),
                          write=self._offer_sink(lambda data: write(bytes.fromhex(data))))

    def add_spi_part(self, sck: str, mosi: str, miso: str, cs: str, reply: Callable[[bytes], int],
                     mode: int = 0) -> None:
        """`reply` gets the bytes so far whenever one has come, and none as the part is selected.
        It gives the byte to send next."""
        self._session.ask("add_spi_part", sck=sck, mosi=mosi, miso=miso, cs=cs, mode=mode,
                          reply=self._offer_source(lambda data: reply(bytes.fromhex(data)), 1))

    def add_register(self, address: int, size: int = 1, read: Callable[[], int] = int,
                     write: Callable[[int], object] = int) -> None:
        """Supplies a register of 1, 2 or 4 bytes that the simulator does not model."""
        if size not in (1, 2, 4):
            raise BenchError("a register has 1, 2 or 4 bytes")
        self._session.ask("add_register", address=address, size=size,
                          read=self._offer_source(lambda _: read(), size),
                          write=self._offer_sink(write))

    def cut_power(self) -> None:
        """Switches the board off and on. RAM is lost, and so is output that was not yet taken."""
        self.clock.note("the power was cut")
        self._session.ask("cut_power")
        self._after_cut()

    @contextlib.contextmanager
    def power_may_fail(self) -> Iterator[Cut]:
        """Under --sweep, the test is repeated with a cut in each write to storage that the board
        makes during this block. The cut leaves the block, and the program starts again."""
        cut = Cut()
        point = self._cut_point or CutPoint(0, 0)
        before = self._session.ask("fail_power", tear=point.tear,
                                   write=max(point.write - self.exposed_writes, 0))
        try:
            yield cut
        except PowerCut:
            cut.happened = True
            self._after_cut()
        finally:
            self.exposed_writes += self._session.ask("fail_power", write=0, tear=0) - before

    def _after_cut(self) -> None:
        self.clock.status = None
        for port in self._ports.values():
            port.take()

    def _expect_stop(self, kind: str, within: float) -> dict[str, Any]:
        stop = self.clock.run(within)
        if not stop:
            raise Missed(f"expected the program's {kind} within {within} s, but it runs on")
        if stop["kind"] != kind:
            raise Crashed(describe(stop))
        return stop

    def _offer_source(self, function: Callable[[Any], int], size: int) -> int:
        return self._session.offer(lambda given: operator.index(function(given)) % 256 ** size)

    def _offer_sink(self, function: Callable[[Any], object]) -> int:
        def call(given: object) -> None:
            function(given)
        return self._session.offer(call)
