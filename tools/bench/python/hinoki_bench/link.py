"""The dialogue with `hinoki test`, in lines of JSON. tester/bench_server.h has the other side."""
import json
from collections.abc import Callable
from typing import Any, BinaryIO

__tracebackhide__ = True


class BenchError(Exception):
    """The test asked for something that the bench cannot do."""


class Missed(AssertionError):
    """What the test waited for did not come in time."""


class Crashed(AssertionError):
    """The program crashed, ended or was reset, and the test did not expect that."""


class Link:
    def __init__(self, source: BinaryIO, sink: BinaryIO) -> None:
        self._source = source
        self._sink = sink

    def send(self, **message: object) -> None:
        self._sink.write(json.dumps(message, allow_nan=False).encode() + b"\n")
        self._sink.flush()

    def receive(self) -> dict[str, Any]:
        """Gives an empty message once `hinoki test` has gone."""
        return dict(json.loads(self._source.readline() or "{}"))


class Session:
    """The requests to one board, and what comes back besides their answers."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._functions: list[Callable[[Any], object]] = []
        self.nanoseconds = 0
        # By the name of a queue or a pin. Each gets the time in seconds and what the event holds.
        self.listeners: dict[str, Callable[..., None]] = {}

    def offer(self, function: Callable[[Any], object]) -> int:
        """The number by which the board can call `function`."""
        self._functions.append(function)
        return len(self._functions) - 1

    def ask(self, op: str, **arguments: object) -> Any:
        self._link.send(op=op, **arguments)
        failure = None
        while "call" in (answer := self._link.receive()):
            self.nanoseconds = answer["now"]
            try:
                self._link.send(op="return", value=self._functions[answer["call"]](answer["argument"]))
            except BaseException as error:
                failure = error
                self._link.send(op="return", failed=True)
        self.nanoseconds = answer.get("now", 0)
        for name, time, *content in sorted(answer.get("events", []), key=lambda event: int(event[1])):
            self.listeners[name](time / 1e9, *content)
        if failure:
            raise failure
        if "error" in answer:
            raise BenchError(answer["error"])
        return answer.get("value")
