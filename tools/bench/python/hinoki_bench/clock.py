"""Virtual time, which passes only while the test waits."""
from collections.abc import Callable, Collection
from typing import Any

from .exchange import Exchange
from .link import BenchError, Crashed, Missed, Session

__tracebackhide__ = True


class PowerCut(BaseException):
    """Leaves the block of `power_may_fail`, whatever the test catches in it."""


class Clock:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.exchange = Exchange()
        # Queues whose messages the test wants at once, whatever else it is waiting for.
        self.always_awaited: set[str] = set()
        # The program's status, once it has ended.
        self.status: int | None = None

    @property
    def now(self) -> float:
        return self.session.nanoseconds / 1e9

    def note(self, what: str, data: bytes | None = None) -> None:
        self.exchange.note(self.now, what, data)

    def run(self, seconds: float, done: Callable[[], object] = lambda: False,
            awaited: Collection[str] = ()) -> dict[str, Any] | None:
        """Runs until `done`, which is asked when `awaited` have news. Gives what stopped the board."""
        if not 0 <= seconds <= 1e9:
            raise BenchError(f"the bench cannot wait for {seconds} s")
        until = self.session.nanoseconds + round(seconds * 1e9)
        while not done() and self.session.nanoseconds < until:
            if self.status is not None:
                return {"kind": "exit", "status": self.status}
            stop = self.session.ask("run", until=until, awaited=[*self.always_awaited, *awaited])
            if stop:
                self.status = stop.get("status")
                self.note(describe(stop).splitlines()[0])
                if stop["kind"] == "power":
                    raise PowerCut
                return dict(stop)
        return None

    def pass_time(self, seconds: float, done: Callable[[], object] = lambda: False,
                  awaited: Collection[str] = ()) -> None:
        """The same for a board that should run on, though it may end well once `done`."""
        stop = self.run(seconds, done, awaited)
        if stop and not (stop["kind"] == "exit" and stop["status"] == 0 and done()):
            raise Crashed(describe(stop))

    def wait(self, within: float, done: Callable[[], object], awaited: Collection[str],
             complaint: Callable[[], str]) -> None:
        self.pass_time(within, done, awaited)
        if not done():
            self.note("gave up waiting")
            raise Missed(complaint())


def describe(stop: dict[str, Any]) -> str:
    if stop["kind"] == "exit":
        return f"the program ended with status {stop['status']}"
    if stop["kind"] == "reset":
        return f"the board was reset: {stop['text']}"
    return str(stop["text"]).removeprefix("hinoki: ").removeprefix("error: ").rstrip()
