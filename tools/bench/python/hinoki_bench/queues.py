"""Serial ports, and the board's other queues to the host."""
import re
from collections.abc import Callable

from .clock import Clock
from .exchange import shown
from .link import Missed

__tracebackhide__ = True


class Queue:
    """A queue of whole messages, such as Ethernet frames."""

    def __init__(self, clock: Clock, name: str) -> None:
        self._clock = clock
        self._name = name
        self._unread: list[bytes] = []
        self._handler: Callable[[bytes], object] = self._unread.append
        clock.session.listeners[name] = self._arrive

    def send(self, message: bytes, after: float = 0) -> None:
        """The board gets the message `after` this many seconds."""
        session = self._clock.session
        self._clock.exchange.note(self._clock.now + after, f"{self._name} <-", message)
        session.ask("send", queue=self._name, data=message.hex(),
                    time=session.nanoseconds + round(after * 1e9))

    def receive(self, within: float = 1) -> bytes:
        """Waits for the next message."""
        self._clock.wait(within, lambda: self._unread, [self._name],
                         lambda: f"nothing came from {self._name} within {within} s")
        return self._unread.pop(0)

    def take(self) -> list[bytes]:
        """The messages that have come and were not yet taken."""
        messages = self._unread.copy()
        self._unread.clear()
        return messages

    def on_message(self, handler: Callable[[bytes], object]) -> None:
        """Gives each later message to `handler` instead, during any wait. It may send."""
        self._handler = handler
        self._clock.always_awaited.add(self._name)

    def _arrive(self, time: float, data: str) -> None:
        self._clock.exchange.note(time, f"{self._name} ->", bytes.fromhex(data))
        self._handler(bytes.fromhex(data))


class SerialPort:
    """The far end of a serial line. Text is sent and expected as UTF-8."""

    def __init__(self, clock: Clock, queue: str, title: str) -> None:
        self._clock = clock
        self._queue = queue
        self._title = title
        self._unread = bytearray()
        self.timed: list[tuple[float, bytes]] = []
        """Each byte that has ever come, with its time."""
        clock.session.listeners[queue] = self._arrive

    def send(self, data: bytes | str) -> None:
        """Puts bytes on the line, behind any that are still on their way. It takes no time."""
        raw = data.encode() if isinstance(data, str) else bytes(data)
        self._clock.note(f"{self._title} <-", raw)
        self._clock.session.ask("send", queue=self._queue, data=raw.hex(), time=0)

    def expect(self, wanted: bytes | str | re.Pattern[bytes] | re.Pattern[str],
               within: float = 1) -> bytes:
        """Waits for `wanted`, and gives all that came up to its end."""
        if isinstance(wanted, re.Pattern):
            source, flags = wanted.pattern, wanted.flags & ~re.UNICODE
            name = f"a match of {source!r}"
        else:
            raw = wanted.encode() if isinstance(wanted, str) else wanted
            source, flags, name = re.escape(raw), 0, shown(raw)
        pattern = re.compile(source.encode() if isinstance(source, str) else source, flags)
        self._wait(within, lambda: pattern.search(self._unread), name)
        match = pattern.search(self._unread)
        return self._take(match.end() if match else 0)

    def read(self, count: int, within: float = 1) -> bytes:
        """Waits for this many bytes."""
        self._wait(within, lambda: len(self._unread) >= count, f"{count} bytes")
        return self._take(count)

    def take(self) -> bytes:
        """What has come and was not yet taken, without waiting."""
        return self._take(len(self._unread))

    def expect_silence(self, seconds: float) -> None:
        """Lets time pass, in which nothing more may come."""
        before = len(self._unread)
        self._clock.pass_time(seconds)
        if len(self._unread) > before:
            raise Missed(f"expected silence on {self._title}, but "
                         f"{shown(bytes(self._unread[before:]))} came")

    def _wait(self, within: float, done: Callable[[], object], wanted: str) -> None:
        self._clock.wait(within, done, [self._queue], lambda: (
            f"expected {wanted} on {self._title} within {within} s, but "
            f"{shown(bytes(self._unread)) if self._unread else 'nothing'} came"))

    def _take(self, count: int) -> bytes:
        taken = bytes(self._unread[:count])
        del self._unread[:count]
        return taken

    def _arrive(self, time: float, data: str) -> None:
        raw = bytes.fromhex(data)
        self._unread += raw
        self.timed.append((time, raw))
        self._clock.exchange.note_stream(time, f"{self._title} ->", raw)
