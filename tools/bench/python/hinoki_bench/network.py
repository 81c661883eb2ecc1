"""The board's Ethernet cable, and clients that reach the board through it."""
import select
import socket
from collections.abc import Callable, Iterable
from typing import Any

from .clock import Clock
from .link import Missed
from .queues import Queue

__tracebackhide__ = True

STEP = 0.001
Fate = Callable[[bytes, bool], Iterable[float]]


class Connection:
    """A TCP or UDP client on the host. `socket` never blocks, and time passes while these wait."""

    def __init__(self, clock: Clock, title: str, kind: int, host_port: int) -> None:
        self._clock = clock
        self._title = title
        self.socket = socket.socket(socket.AF_INET, kind)
        if kind == socket.SOCK_STREAM:
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.connect(("127.0.0.1", host_port))
        self.socket.setblocking(False)

    def __enter__(self) -> "Connection":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.socket.close()

    def send(self, data: bytes | str, within: float = 1) -> None:
        """Returns once the host has taken all of it, which may be before the board has."""
        rest = data.encode() if isinstance(data, str) else data
        self._clock.note(f"{self._title} <-", rest)
        end = self._clock.now + within
        while True:
            self._wait(end, lambda: select.select([], [self.socket], [], 0)[1], "took no more")
            if not (rest := rest[self.socket.send(rest):]):
                return

    def receive(self, within: float = 1, most: int = 65536) -> bytes:
        """Waits for some bytes, or a datagram. Gives none if the board has closed its end."""
        self._wait(self._clock.now + within, lambda: select.select([self.socket], [], [], 0)[0],
                   "sent nothing")
        try:
            data = self.socket.recv(most)
        except ConnectionResetError:
            data = b""
        self._clock.note(f"{self._title} ->" if data else f"{self._title} closed", data or None)
        return data

    def read(self, count: int = 1 << 40, within: float = 1) -> bytes:
        """Waits for this many bytes or, without a count, for all until the board closes its end."""
        data, end = bytearray(), self._clock.now + within
        while len(data) < count and (
                piece := self.receive(end - self._clock.now, min(count - len(data), 65536))):
            data += piece
        return bytes(data)

    def _wait(self, end: float, is_ready: Callable[[], object], complaint: str) -> None:
        while not is_ready():
            if self._clock.now >= end:
                self._clock.note("gave up waiting")
                raise Missed(f"{self._title} {complaint} in time")
            self._clock.pass_time(STEP)


class Network:
    def __init__(self, clock: Clock, cable: Callable[[], Queue]) -> None:
        self._clock = clock
        self._cable = cable
        self._host_ports: dict[tuple[int, bool], int] = {}
        clock.session.ask("network")

    @property
    def address(self) -> str:
        """The board's address."""
        return str(self._clock.session.ask("network")["board"])

    @property
    def host_address(self) -> str:
        """The address from which the board sees clients come."""
        return str(self._clock.session.ask("network")["host"])

    def connect(self, port: int, udp: bool = False) -> Connection:
        """A client of this port of the board."""
        if (port, udp) not in self._host_ports:
            self._host_ports[port, udp] = self._clock.session.ask("forward", port=port, udp=udp)
        return Connection(self._clock, f"{'UDP' if udp else 'TCP'} port {port}",
                          socket.SOCK_DGRAM if udp else socket.SOCK_STREAM,
                          self._host_ports[port, udp])

    def disturb(self, fate: Fate | None) -> None:
        """`fate(frame, to_board)` gives the delay of each copy of the frame that is to arrive:
        [0] passes it, [] drops it, [0.1] delays it and [0, 0] repeats it. None ends that."""
        def decide(given: Any) -> list[int]:
            delays = fate(bytes.fromhex(given[0]), given[1]) if fate else [0]
            return [round(delay * 1e9) for delay in delays]
        session = self._clock.session
        session.ask("disturb", function=session.offer(decide) if fate else None)

    def inject(self, frame: bytes, after: float = 0) -> None:
        """Puts any bytes on the cable, as a frame without its FCS."""
        self._cable().send(frame, after)

    def plug(self, is_in: bool) -> None:
        """Plugs the cable in, or pulls it out."""
        self._clock.note("the cable was " + ("plugged in" if is_in else "pulled out"))
        self._clock.session.ask("plug", is_in=is_in)
