"""A pin of the board, to drive and to watch."""
from collections.abc import Callable

from .clock import Clock
from .link import Missed

__tracebackhide__ = True

Level = int | None
"""0, 1, or None for a pin that floats."""


def word_for(level: Level) -> str:
    return "floating" if level is None else "high" if level else "low"


class Pin:
    def __init__(self, clock: Clock, name: str) -> None:
        self._clock = clock
        self._name = name
        self._history: list[tuple[float, Level, float]] = []
        clock.session.listeners[name] = lambda time, level, volts: self._history.append(
            (time, level, volts))
        clock.session.ask("watch", pin=name)

    @property
    def level(self) -> Level:
        level: Level = self._clock.session.ask("probe", pin=self._name)["level"]
        return level

    @property
    def volts(self) -> float:
        return float(self._clock.session.ask("probe", pin=self._name)["volts"])

    @property
    def edges(self) -> list[tuple[float, Level]]:
        """The time and new level of each change since the test first asked for this pin."""
        return [(time, level) for (_, before, _), (time, level, _)
                in zip(self._history, self._history[1:]) if level != before]

    def set(self, level: int) -> None:
        """Drives the pin low or high. If the board drives it the other way, the test fails."""
        self._drive(int(bool(level)), False, word_for(level))

    def set_volts(self, volts: float) -> None:
        self._drive(volts, True, f"{volts} V")

    def release(self) -> None:
        self._drive(None, False, "released")

    def wait_for(self, level: Level, within: float = 1) -> float:
        """Waits until the pin has this level, however briefly, and gives the time of that."""
        return self._wait(lambda seen, _: seen == level, within, word_for(level))

    def wait_for_volts(self, volts: float, tolerance: float = 0.05, within: float = 1) -> float:
        return self._wait(lambda _, seen: abs(seen - volts) <= tolerance, within,
                          f"{volts} V, give or take {tolerance},")

    def measure_pulses(self, over: float) -> tuple[float, float]:
        """Lets time pass, and gives the mean period of the whole pulses in it and their time high."""
        start = self._clock.now
        self._clock.pass_time(over)
        edges = [edge for edge in self.edges if edge[0] >= start]
        rises = [index for index, (_, level) in enumerate(edges) if level == 1]
        if len(rises) < 2:
            raise Missed(f"{self._name} had no whole pulse in {over} s, and is {word_for(self.level)}")
        periods = len(rises) - 1
        high = sum(edges[index + 1][0] - edges[index][0] for index in rises[:-1])
        return (edges[rises[-1]][0] - edges[rises[0]][0]) / periods, high / periods

    def on_change(self, function: Callable[[Level], object]) -> None:
        """Calls `function` at the very moment of each change. It may set pins, but not wait."""
        def call(level: Level) -> None:
            function(level)
        session = self._clock.session
        session.ask("watch", pin=self._name, function=session.offer(call))

    def _drive(self, value: float | None, analogue: bool, words: str) -> None:
        self._clock.note(f"{self._name} <- {words}")
        self._clock.session.ask("drive", pin=self._name, value=value, analogue=analogue)

    def _wait(self, suits: Callable[[Level, float], bool], within: float, wanted: str) -> float:
        if suits(self.level, self.volts):
            return self._clock.now
        first = len(self._history)

        def times() -> list[float]:
            return [time for time, level, volts in self._history[first:] if suits(level, volts)]

        self._clock.wait(within, times, [self._name], lambda: (
            f"expected {self._name} to be {wanted} within {within} s, "
            f"but it is {word_for(self.level)} ({self.volts:.3g} V)"))
        self._clock.exchange.note(times()[0], f"{self._name} -> {wanted}")
        return times()[0]
